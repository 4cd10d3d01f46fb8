"""A write whose answer nobody needs can ride with the next statement, and spare a round trip."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import connection


class _Riders(threading.local):
    # None where every statement goes at once.
    waiting: list[str] | None = None


_riders = _Riders()


@contextmanager
def sharing_round_trips() -> Iterator[None]:
    """Inside a transaction. The order stays, but a rider's error is raised by what it rides on."""
    if connection.vendor != "postgresql" or _riders.waiting is not None:
        yield
        return
    _riders.waiting = []
    try:
        with connection.execute_wrapper(_take_along):
            yield
        _send_alone()
    finally:
        _riders.waiting = None


def ride(statement: str, values: Sequence[Any]) -> None:
    if _riders.waiting is None:
        with connection.cursor() as cursor:
            cursor.execute(statement, values)
    else:
        _riders.waiting.append(connection.ops.compose_sql(statement, values))  # type: ignore[attr-defined]


def _send_alone() -> None:
    if riders := _riders.waiting:
        _riders.waiting = []
        with connection.cursor() as cursor:
            cursor.execute(";".join(riders))


def _take_along(
    execute: Callable[..., Any], statement: str, values: Any, many: bool, context: dict[str, Any]
) -> Any:
    cursor = context["cursor"].cursor
    # Neither `executemany` nor a named cursor takes several statements.
    if many or hasattr(cursor, "name"):
        _send_alone()
    if not (riders := _riders.waiting):
        return execute(statement, values, many, context)
    _riders.waiting = []
    ahead = ";".join(riders) if values is None else ";".join(riders).replace("%", "%%")
    result = execute(f"{ahead};{statement}", values, many, context)
    # The caller reads the last statement's answer.
    while cursor.nextset():
        pass
    return result
