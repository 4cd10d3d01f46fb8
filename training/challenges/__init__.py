"""Izaicinājumi: a set of deals for a private group."""
