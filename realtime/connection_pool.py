"""Notices when pages can get no PostgreSQL connection, though the tables still have theirs."""

from django.db import connection

# A burst of pages may take them all for a moment.
EMPTY_LOOKS = 3


class PoolWatch:
    def __init__(self) -> None:
        self._empty_looks = 0

    @property
    def is_drained(self) -> bool:
        return self._empty_looks >= EMPTY_LOOKS

    def look(self) -> None:
        if pool := getattr(connection, "pool", None):
            stats = pool.get_stats()
            is_empty = not stats["pool_available"] and stats["pool_size"] >= stats["pool_max"]
            self._empty_looks = self._empty_looks + 1 if is_empty else 0


pool_watch = PoolWatch()
