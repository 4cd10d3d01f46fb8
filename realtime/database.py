"""The one thread on which sockets and background jobs use the database.

Unlike `database_sync_to_async` it keeps its connection, which saves a third of a move's cost.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.dispatch import Signal

P = ParamSpec("P")
T = TypeVar("T")

DATABASE_FAULTS = (InterfaceError, OperationalError)

database_failed = Signal()

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database")


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def call() -> T:
        try:
            return function(*args, **kwargs)
        except DATABASE_FAULTS:
            database_failed.send(None)
            _drop_broken_connections()
            raise

    return await asyncio.get_running_loop().run_in_executor(_thread, call)


def _drop_broken_connections() -> None:
    connection.close()
    # Left to itself, the pool would pause after each broken connection that it came upon.
    if pool := getattr(connection, "pool", None):
        pool.check()
