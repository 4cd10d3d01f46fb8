"""Tournaments around real tables, which their organiser runs from a desk."""
