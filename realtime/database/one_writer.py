"""SQLite has one writer, so one thread serves all calls, and tables share their commits."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar

from django.db import connection, transaction

from realtime.database.faults import DATABASE_FAULTS, reporting_faults

T = TypeVar("T")

# No more calls join a batch after this long, as pages may be waiting for the write lock.
BATCH_SECONDS = 0.03
# Moves go ahead of other calls that have waited less. The heartbeat may be among those.
GIVE_WAY_SECONDS = 0.5


@dataclass
class _Call:
    function: Callable[[], Any]
    answer: asyncio.Future[Any]
    result: Any = None
    error: Exception | None = None
    asked_at: float = field(default_factory=time.monotonic)

    def run_alone(self) -> None:
        try:
            self.result, self.error = reporting_faults(self.function), None
        except Exception as error:
            self.error = error

    def run_in_transaction(self) -> None:
        """Raises only what spoils the transaction for the others."""
        try:
            self.result = self.function()
        except Exception as error:
            if connection.needs_rollback or isinstance(error, DATABASE_FAULTS):
                raise
            self.error = error
        connection.validate_no_broken_transaction()

    def tell(self) -> None:
        if self.answer.cancelled():
            return
        if self.error:
            self.answer.set_exception(self.error)
        else:
            self.answer.set_result(self.result)


class OneWriter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._changes: deque[_Call] = deque()
        self._others: deque[_Call] = deque()
        self._is_serving = False

    async def run(self, call: Callable[[], T], *, shares_commit: bool) -> T:
        loop = asyncio.get_running_loop()
        answer: asyncio.Future[T] = loop.create_future()
        (self._changes if shares_commit else self._others).append(_Call(call, answer))
        if not self._is_serving:
            self._is_serving = True
            # Later in this turn of the loop, so that its other calls cross together.
            loop.call_soon(self._thread.submit, self._serve, loop)
        return await answer

    def _serve(self, loop: asyncio.AbstractEventLoop) -> None:
        served: list[_Call] = []
        for call in _take(self._others, served):
            call.run_alone()
            if self._changes and time.monotonic() - call.asked_at < GIVE_WAY_SECONDS:
                break
        if self._changes:
            served += self._commit_changes()
        loop.call_soon_threadsafe(self._finish, loop, served)

    def _commit_changes(self) -> list[_Call]:
        group: list[_Call] = []
        try:
            reporting_faults(partial(self._commit_together, group))
        except Exception as error:
            # So that one table's failed write fails no other's.
            for call in group:
                call.run_alone()
            if not group:
                # The transaction could not even begin.
                group = [self._changes.popleft() for _ in range(len(self._changes))]
                for call in group:
                    call.error = error
        return group

    @transaction.atomic
    def _commit_together(self, group: list[_Call]) -> None:
        for call in _take(self._changes, group):
            call.run_in_transaction()

    def _finish(self, loop: asyncio.AbstractEventLoop, served: list[_Call]) -> None:
        for call in served:
            call.tell()
        if self._changes or self._others:
            loop.call_soon(self._thread.submit, self._serve, loop)
        else:
            self._is_serving = False


def _take(waiting: deque[_Call], taken: list[_Call]) -> Iterator[_Call]:
    deadline = time.monotonic() + BATCH_SECONDS
    while waiting and time.monotonic() < deadline:
        taken.append(call := waiting.popleft())
        yield call
