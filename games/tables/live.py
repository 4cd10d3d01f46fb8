"""Changes that come from sockets and clocks. One table's go in order, and wait for no other's.

A click is worked out on the event loop, from the state that its socket has. Five moves in six
change the table's row, add a line to the log, and do nothing more, and those are stored in
batches. What is refused, or finds the state outdated, or spoils a batch, is left to `act`.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar
from weakref import WeakValueDictionary

from django.db import DatabaseError

from games.engine import IllegalMoveError
from games.flow.commands import Command, RefusedError
from games.flow.state import TableState
from games.tables import batch
from games.tables.actions import act, store_whole, work_out
from games.tables.publishing import send_change
from realtime.background import spawn
from realtime.database import in_shared_commit
from realtime.database.faults import is_outage

T = TypeVar("T")

# Between the starts of two batches. Nobody notices it, and on a quiet site nobody waits for it.
BATCH_GAP_SECONDS = 0.03


class _Turn(asyncio.Lock):
    """A table's. It lasts for as long as anyone holds it or waits for it."""

    # What the last holder left, which those who waited have not been told yet.
    state: TableState | None = None


class _Batches:
    def __init__(self) -> None:
        self._waiting: list[batch.PlainChange] = []
        self._pause: asyncio.Future[None] | None = None
        self._next_at = 0.0

    async def begin(self) -> None:
        """Wait for the next batch: moves worked out in a row find the processor's cache warm."""
        if self._pause is None or self._pause.done():
            self._pause = spawn(self._sit_out_the_gap())
        await asyncio.shield(self._pause)

    async def _sit_out_the_gap(self) -> None:
        await asyncio.sleep(self._next_at - time.monotonic())
        self._next_at = time.monotonic() + BATCH_GAP_SECONDS

    async def store(self, change: batch.PlainChange) -> bool:
        """True once the change is committed, with the others of this turn of the loop."""
        if not self._waiting:
            self._next = spawn(self._store_the_waiting())
        self._waiting.append(change)
        return change.table_id in await asyncio.shield(self._next)

    async def _store_the_waiting(self) -> set[int]:
        changes, self._waiting = self._waiting, []
        try:
            return await in_shared_commit(partial(batch.store, changes, skip_locked=True))
        except DatabaseError as error:
            if is_outage(error):
                raise
            # Each goes again by itself, so that only the one to blame fails.
            return set()


_turns: WeakValueDictionary[int, _Turn] = WeakValueDictionary()
_batches = _Batches()


async def in_turn(table_id: int, change: Callable[[], T]) -> T:
    async with _turns.setdefault(table_id, _Turn()):
        return await in_shared_commit(change)


async def submit(table_id: int, command: Command, seen: TableState) -> TableState:
    """`act`, for the event loop."""
    turn = _turns.setdefault(table_id, _Turn())
    async with turn:
        if turn.state and turn.state.version > seen.version:
            seen = turn.state
        state = await _trusting(table_id, command, seen)
        if state is None:
            state = await in_shared_commit(partial(act, table_id, command, seen))
        turn.state = state
        return state


async def _trusting(table_id: int, command: Command, seen: TableState) -> TableState | None:
    """None if nothing was stored."""
    await _batches.begin()
    # Only the stored state may refuse a command, or find that it changes nothing.
    with suppress(RefusedError, IllegalMoveError):
        if (step := work_out(seen, command)).state is seen:
            return None
        if not (change := batch.plain_change(table_id, seen.version, step)):
            return await in_shared_commit(partial(store_whole, table_id, seen.version, step))
        if await _batches.store(change):
            send_change(table_id, step.state, change.columns.state)
            return step.state
    return None
