"""Errors, from the log to the admin and the owner's mail."""
