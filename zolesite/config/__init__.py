"""Turns the operator's environment variables into settings."""
