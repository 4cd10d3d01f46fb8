"""How sockets and background jobs use the database: on threads that keep their connections.

`database_sync_to_async` would reconnect for every call, which is a third of a move's cost.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import ParamSpec, TypeVar

from django.db import connection

from realtime.database.faults import DATABASE_FAULTS, database_failed
from realtime.database.one_writer import OneWriter
from realtime.database.side_by_side import SideBySide

__all__ = ["DATABASE_FAULTS", "database_failed", "in_database", "in_shared_commit"]

P = ParamSpec("P")
T = TypeVar("T")


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _runner().run(partial(function, *args, **kwargs), shares_commit=False)


async def in_shared_commit(change: Callable[[], T]) -> T:
    """On SQLite these share commits, so each must be short, and safe to run again if undone."""
    return await _runner().run(change, shares_commit=True)


@cache
def _runner() -> OneWriter | SideBySide:
    return OneWriter() if connection.vendor == "sqlite" else SideBySide()
