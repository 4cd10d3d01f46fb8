"""How sockets and background jobs use the database: on threads that keep their connections.

`database_sync_to_async` would reconnect for every call, which is a third of a move's cost.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from itertools import count
from queue import PriorityQueue
from typing import Any, ParamSpec, TypeVar

from django.db import InterfaceError, InternalError, OperationalError, connection, transaction
from django.dispatch import Signal

P = ParamSpec("P")
T = TypeVar("T")

# SQLite has one writer. On PostgreSQL a call mostly waits for round trips.
THREADS = {"sqlite": 1, "postgresql": 6}
# An urgent call goes ahead of those that have waited less than this.
HEAD_START_SECONDS = 0.5

# The last is how a read-only PostgreSQL refuses a write.
DATABASE_FAULTS = (InterfaceError, OperationalError, InternalError)
# PostgreSQL's codes for what one row can cause: a deadlock, a limit, a lock, a timeout, damage.
_ROW_FAULTS = ("40", "54", "55", "57014", "XX")
_LOCK_TIMEOUT = "55P03"

database_failed = Signal()

_waiting: PriorityQueue[tuple[float, int, Callable[[], Any], Future[Any]]] = PriorityQueue()
_tickets = count()
_outages = 0
_this_thread = threading.local()


async def in_database(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _queue(partial(function, *args, **kwargs), time.monotonic())


async def in_database_first(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For what a table waits for."""
    return await _queue(partial(function, *args, **kwargs), time.monotonic() - HEAD_START_SECONDS)


def is_outage(error: Exception) -> bool:
    """Whether any other write would have failed too."""
    return isinstance(error, DATABASE_FAULTS) and not _code(error).startswith(_ROW_FAULTS)


@contextmanager
def unless_locked() -> Iterator[None]:
    """One step of a sweep, as a transaction. It is left undone if a row that it needs is held."""
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET LOCAL lock_timeout = '100ms'")
            yield
    except OperationalError as error:
        if _code(error) != _LOCK_TIMEOUT:
            raise


def _code(error: Exception) -> str:
    return getattr(error.__cause__, "sqlstate", None) or ""


@cache
def _threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(THREADS[connection.vendor], thread_name_prefix="database")


def _queue(call: Callable[[], T], rank: float) -> asyncio.Future[T]:
    answer: Future[T] = Future()
    _waiting.put((rank, next(_tickets), call, answer))
    _threads().submit(_run_next)
    return asyncio.wrap_future(answer)


def _run_next() -> None:
    _, _, call, answer = _waiting.get()
    if answer.set_running_or_notify_cancel():
        try:
            answer.set_result(_run(call))
        except Exception as error:
            answer.set_exception(error)


def _run(call: Callable[[], T]) -> T:
    global _outages
    # What broke one thread's connection has most likely broken this one's too.
    if getattr(_this_thread, "outages", 0) != _outages:
        _this_thread.outages = _outages
        connection.close()
    try:
        return call()
    except DATABASE_FAULTS as error:
        connection.close()
        if is_outage(error):
            _outages += 1
            database_failed.send(None)
            # Left to itself, the pool would pause after each broken connection that it came upon.
            if pool := getattr(connection, "pool", None):
                pool.check()
        raise
