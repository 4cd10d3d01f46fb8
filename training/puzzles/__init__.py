"""Uzdevumi: single decisions, with ratings of their own."""
