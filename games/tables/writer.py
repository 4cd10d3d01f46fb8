"""A process's one writer. Changes that come while it is writing go together in its next turn."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeAlias

from django.db import connection

from games.tables import storing
from games.tables.storing import Change, Stored
from realtime.background import spawn
from realtime.database import in_database_first, is_outage

# Moves that are judged, stored and drawn in a row take a fifth less CPU. So a process that has
# used more than this share of a core lets them gather, and any other takes each at once.
BUSY_SHARE = 1 / 3
GATHER_SECONDS = 0.03
SAMPLE_SECONDS = 1.0

_Batch: TypeAlias = list[tuple[Change, asyncio.Future[bool]]]


class Writer:
    def __init__(self, on_commit: Callable[[list[Stored]], None]) -> None:
        self._on_commit = on_commit
        self._waiting: _Batch = []
        self._is_writing = self._is_busy = False
        self._sample = time.monotonic(), time.process_time()
        self._gathering: asyncio.Future[None] | None = None

    async def gather(self) -> None:
        """Call it before judging a change. On a busy process it waits for others to come."""
        (since, cpu_then), now = self._sample, time.monotonic()
        if now - since > SAMPLE_SECONDS:
            self._sample = now, time.process_time()
            self._is_busy = time.process_time() - cpu_then > BUSY_SHARE * (now - since)
        if self._is_busy:
            if self._gathering is None or self._gathering.done():
                self._gathering = spawn(asyncio.sleep(GATHER_SECONDS - now % GATHER_SECONDS))
            await asyncio.shield(self._gathering)

    async def store(self, change: Change) -> bool:
        """True once it is committed. False if its table has changed, or is held by another."""
        answer: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        if connection.vendor == "postgresql" and not change.is_plain:
            # It takes many round trips, and may wait for an account's row.
            spawn(self._write([(change, answer)]))
        else:
            self._waiting.append((change, answer))
            if not self._is_writing:
                self._is_writing = True
                spawn(self._keep_writing())
        return await answer

    async def _keep_writing(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = self._waiting, []
                await self._write(batch)
        finally:
            self._is_writing = False

    async def _write(self, batch: _Batch) -> None:
        try:
            changes = [change for change, _ in batch]
            stored = await in_database_first(storing.store, changes, wait=False)
        except Exception as error:
            for entry in batch:
                if len(batch) > 1 and not is_outage(error):
                    # Each goes again by itself, so that only the one to blame fails.
                    await self._write([entry])
                elif not entry[1].done():
                    entry[1].set_exception(error)
            return
        self._on_commit(stored)
        written = {each.table_id for each in stored}
        for change, answer in batch:
            if not answer.done():
                answer.set_result(change.table_id in written)
