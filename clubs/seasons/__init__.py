"""Seasons: their stages, tables and trophies."""
