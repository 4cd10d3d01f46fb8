"""Tournaments at the site's own tables.

Every change locks the tournament's row first, and then tables, accounts and entrants. A table's
own move never takes that row.
"""
