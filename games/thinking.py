"""For a request or a job that is about to wait for the computer players."""

from django.db import connection


def release_connection() -> None:
    """The wait can be long, and other pages need the database connection meanwhile."""
    if not connection.in_atomic_block:
        connection.close()
