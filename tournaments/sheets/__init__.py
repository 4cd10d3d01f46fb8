"""The score sheet: at a tournament's real table, or on its own."""
