"""A table as one server process knows it. Clicks, computer players and timeouts all enter here.

The database stays the truth: a change is stored only over the version that it was judged by.
"""

import asyncio
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from django.db import OperationalError, transaction

from games.chat import LineData
from games.engine import IllegalMoveError
from games.flow.commands import Command, RefusedError
from games.flow.state import Stage, TableState
from games.models import Table
from games.tables import clock, loading
from games.tables.judging import judge
from games.tables.storing import Change, Stored
from games.tables.writer import Writer
from realtime import background, metrics
from realtime.background import spawn
from realtime.broadcast import groups
from realtime.broadcast.groups import Member, Message
from realtime.broadcast.relay import relay
from realtime.database import DATABASE_FAULTS, in_database
from realtime.presence import heartbeat

VERSIONS_GROUP = "tables"
# Between the tries at a row that another transaction holds.
PAUSES_WHILE_HELD = (0.01, 0.03, 0.1, 0.3, 0.6, 1.0)
# For a deadline that cannot be acted on yet.
RETRY_SECONDS = 0.5
# A table that nobody watches keeps its timer only for a wait this short. The sweep has the rest.
UNWATCHED_SECONDS = 5

# Each lasts for as long as a socket, a timer or a change in flight holds it.
_tables: WeakValueDictionary[int, "LiveTable"] = WeakValueDictionary()


class LiveTable:
    state: TableState

    def __init__(self, table_id: int) -> None:
        self.id = table_id
        # Until it has been read.
        self.version = -1
        # Its sockets, each with the id of its user if it is the table's own page.
        self.followers: dict[Member, int | None] = {}
        # The ids of the seated people who have no connection to any process.
        self.offline: frozenset[int] = frozenset()
        self._turn = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._is_timing_out = False
        # The `seq` at which the database last kept a change out.
        self._blocked_at: int | None = None

    @classmethod
    def of(cls, table_id: int) -> "LiveTable":
        return _tables.setdefault(table_id, cls(table_id))

    @staticmethod
    def all() -> list["LiveTable"]:
        return list(_tables.values())

    async def follow(self, socket: Member, user_id: int | None) -> None:
        """From now on the socket is sent `table.changed`."""
        self.followers[socket] = user_id
        await self.catch_up()
        self._set_timer()

    def unfollow(self, socket: Member) -> None:
        self.followers.pop(socket, None)
        if not self.followers and self._timer:
            self._timer.cancel()
            self._timer = None

    async def submit(self, command: Command) -> TableState:
        """`tables.act`, for the event loop. One table's commands go in order."""
        async with self._turn:
            await _writer.gather()
            try:
                return await self._submit(command)
            except DATABASE_FAULTS:
                self._blocked_at = self.state.seq
                raise

    async def _submit(self, command: Command) -> TableState:
        pauses = iter(PAUSES_WHILE_HELD)
        while True:
            before = self.state
            try:
                step = judge(before, command)
            except (RefusedError, IllegalMoveError):
                # A refusal stands only if no other process has changed the table meanwhile.
                if await self._is_outdated(before):
                    continue
                raise
            is_change = step.state is not before
            if is_change and await _writer.store(Change(self.id, before.version, step)):
                return self.state
            if await self._is_outdated(before):
                continue
            if not is_change:
                return before
            if (pause := next(pauses, None)) is None:
                raise OperationalError(f"Another transaction holds table {self.id}")
            await asyncio.sleep(pause)

    async def _is_outdated(self, state: TableState) -> bool:
        await self.catch_up()
        return self.version > state.version

    async def catch_up(self, lines: Sequence[LineData] | None = None) -> None:
        """Read the stored state. Without `lines`, what it has added to the chat is unknown."""
        self.take(await in_database(loading.load, self.id), lines)

    def take(self, state: TableState, lines: Sequence[LineData] | None) -> None:
        if state.version > self.version:
            self.state, self.version = state, state.version
            self._set_timer()
        elif not lines:
            return
        self._tell({"type": "table.changed", "table": self, "state": self.state, "lines": lines})

    def set_offline(self, user_ids: frozenset[int]) -> None:
        if (offline := user_ids.difference(self.followers.values())) != self.offline:
            self.offline = offline
            self._tell({"type": "connections.changed"})

    def _tell(self, message: Message) -> None:
        for socket in self.followers:
            spawn(socket.dispatch(message))

    def _set_timer(self, at_least: float = 0, *, unwatched: bool = False) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        wait = max(self.state.due_at - time.time(), at_least)
        is_wanted = self.followers or (unwatched and wait < UNWATCHED_SECONDS)
        if is_wanted and self.state.stage is not Stage.CLOSED:
            self._timer = asyncio.get_running_loop().call_later(wait, self.time_out)

    def time_out(self) -> None:
        """Act on the deadline, if it has passed and nothing here is acting on it yet."""
        if not self._is_timing_out:
            self._is_timing_out = True
            spawn(self._time_out())

    async def _time_out(self) -> None:
        has_moved = False
        try:
            # Refused when the player moved just in time.
            with suppress(RefusedError):
                has_moved = await self._act_on_deadline()
        except Table.DoesNotExist:
            self.followers.clear()
        except clock.CONTRADICTIONS as error:
            await in_database(clock.give_up, self.id, self.version, repr(error))
        finally:
            self._is_timing_out = False
            if self.version >= 0:
                is_stuck = not has_moved and self.state.due_at <= time.time()
                self._set_timer(RETRY_SECONDS if is_stuck else 0, unwatched=has_moved)

    async def _act_on_deadline(self) -> bool:
        if self.version < 0:
            await self.catch_up()
        state = self.state
        # After an outage the clocks restart first.
        if state.stage is Stage.CLOSED or time.time() < state.due_at or not heartbeat.is_steady:
            return False
        metrics.CLOCK_LATENESS.observe(time.time() - state.due_at)
        here = set(filter(None, self.followers.values()))
        command = await clock.decide(self.id, state, here, self._blocked_at == state.seq)
        if command is None or not heartbeat.is_steady:
            return False
        await self.submit(command)
        self._blocked_at = None
        return True


def announce_on_commit(stored: Stored) -> None:
    """For a change that was stored outside the event loop."""
    if background.loop:
        transaction.on_commit(partial(background.loop.call_soon_threadsafe, _announce, [stored]))
    else:
        news = _versions([stored])
        transaction.on_commit(partial(relay.send_from_a_command, VERSIONS_GROUP, news))


def _announce(changes: list[Stored]) -> None:
    for table_id, state, lines in changes:
        if table := _tables.get(table_id):
            table.take(state, lines)
    if changes and heartbeat.has_company:
        relay.post(VERSIONS_GROUP, _versions(changes))


def _versions(changes: list[Stored]) -> Message:
    """No card goes through Redis. A process that has the table reads it from the database."""
    versions = [(table_id, state.version, lines) for table_id, state, lines in changes]
    return {"type": "tables.changed", "versions": versions}


class _OtherProcesses:
    async def dispatch(self, message: Message) -> None:
        for table_id, version, lines in message["versions"]:
            if (table := _tables.get(table_id)) and (lines or version > table.version):
                spawn(table.catch_up(lines))


_writer = Writer(on_commit=_announce)
groups.add(VERSIONS_GROUP, _OtherProcesses())
