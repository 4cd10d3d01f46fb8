"""Noticing that the database has failed, and getting over it."""

import threading
from collections.abc import Callable
from typing import TypeVar

from django.db import InterfaceError, InternalError, OperationalError, connection
from django.dispatch import Signal

T = TypeVar("T")

# The last is how a read-only PostgreSQL refuses a write.
DATABASE_FAULTS = (InterfaceError, OperationalError, InternalError)

# PostgreSQL's codes for what one row can cause: a deadlock, a limit, a lock, a timeout, damage.
_ROW_FAULTS = ("40", "54", "55", "57014", "XX")

database_failed = Signal()

_faults = 0


class _Known(threading.local):
    faults = 0


_known = _Known()


def is_outage(error: Exception) -> bool:
    """Whether any other write would have failed too."""
    code = getattr(error.__cause__, "sqlstate", None) or ""
    return isinstance(error, DATABASE_FAULTS) and not code.startswith(_ROW_FAULTS)


def reporting_faults(call: Callable[[], T]) -> T:
    global _faults
    # What broke one thread's connection has most likely broken this one's too.
    if _known.faults != _faults:
        _known.faults = _faults
        connection.close()
    try:
        return call()
    except DATABASE_FAULTS:
        _faults += 1
        database_failed.send(None)
        connection.close()
        # Left to itself, the pool would pause after each broken connection that it came upon.
        if pool := getattr(connection, "pool", None):
            pool.check()
        raise
