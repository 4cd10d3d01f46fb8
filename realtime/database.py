"""The one thread on which sockets and background jobs use the database.

Unlike `database_sync_to_async` it keeps its connection, which saves a third of a move's cost.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial
from typing import Any, ParamSpec, TypeAlias, TypeVar

from django.db import InterfaceError, InternalError, OperationalError, connection
from django.dispatch import Signal

P = ParamSpec("P")
T = TypeVar("T")
_Call: TypeAlias = tuple[Callable[[], Any], Future[Any]]

# The last is how a read-only PostgreSQL refuses a write.
DATABASE_FAULTS = (InterfaceError, OperationalError, InternalError)

# The event loop stands still up to this long for a batch. If it ran on, the threads would take
# the interpreter's lock from each other at every statement, which costs more than the calls do.
STAND_BY_SECONDS = 0.05

database_failed = Signal()

_thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="database")
_gathered: list[_Call] = []
_last_batch: Future[None] | None = None


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Calls from one turn of the event loop cross together, so each costs less under load."""
    answer: Future[T] = Future()
    if not _gathered:
        asyncio.get_running_loop().call_soon(_hand_over)
    _gathered.append((partial(function, *args, **kwargs), answer))
    return await asyncio.wrap_future(answer)


def _hand_over() -> None:
    global _last_batch
    # Behind a batch that has outlasted the wait, such as for a lock, waiting would be in vain.
    is_stuck = _last_batch is not None and not _last_batch.done()
    _last_batch = _thread.submit(_run, _gathered.copy())
    _gathered.clear()
    if not is_stuck:
        wait([_last_batch], STAND_BY_SECONDS)


def _run(batch: list[_Call]) -> None:
    for call, answer in batch:
        if answer.set_running_or_notify_cancel():
            try:
                answer.set_result(_reporting_faults(call))
            except Exception as error:
                answer.set_exception(error)


def _reporting_faults(call: Callable[[], T]) -> T:
    try:
        return call()
    except DATABASE_FAULTS:
        database_failed.send(None)
        _drop_broken_connections()
        raise


def _drop_broken_connections() -> None:
    connection.close()
    # Left to itself, the pool would pause after each broken connection that it came upon.
    if pool := getattr(connection, "pool", None):
        pool.check()
