"""How sockets and background jobs use the database: on threads that keep their connections.

`database_sync_to_async` would reconnect for every call, which is a third of a move's cost.
"""

import asyncio
from collections.abc import Callable
from functools import cache, partial
from typing import ParamSpec, TypeVar
from weakref import WeakValueDictionary

from django.db import connection

from realtime.database.faults import DATABASE_FAULTS, database_failed
from realtime.database.one_writer import OneWriter
from realtime.database.side_by_side import SideBySide

__all__ = ["DATABASE_FAULTS", "change_table", "database_failed", "in_database"]

P = ParamSpec("P")
T = TypeVar("T")

_turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _runner().run(partial(function, *args, **kwargs), shares_commit=False)


async def change_table(table_id: int, change: Callable[[], T]) -> T:
    """One table's changes go in order, and wait for no other's.

    On SQLite they share commits, so a change must be short, and safe to run again if rolled back.
    """
    async with _turns.setdefault(table_id, asyncio.Lock()):
        return await _runner().run(change, shares_commit=True)


@cache
def _runner() -> OneWriter | SideBySide:
    return OneWriter() if connection.vendor == "sqlite" else SideBySide()
