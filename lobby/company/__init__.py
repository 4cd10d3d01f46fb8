"""Friends, and inviting them to a table."""
