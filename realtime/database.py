"""The one thread on which sockets and background jobs use the database.

Unlike `database_sync_to_async` it keeps its connection, which saves a third of a move's cost.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database")


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    def call() -> T:
        try:
            return function(*args, **kwargs)
        except (InterfaceError, OperationalError):
            # The next call gets a new connection.
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_thread, call)
