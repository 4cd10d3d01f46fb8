"""Stores judged steps, each only if its table is still at the version that was judged."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from django.db import connection, transaction

from games import chat
from games.flow.events import Announced, Moved, Seated
from games.flow.state import TableState
from games.flow.step import Step
from games.tables import sql
from games.tables.admission import admit
from games.tables.recording import Recorder


class Change(NamedTuple):
    table_id: int
    version: int
    step: Step

    @property
    def is_plain(self) -> bool:
        """Five in six only rewrite the table's row and log a move, which needs no look-up."""
        return all(isinstance(event, Moved) for event in self.step.events)


class Stored(NamedTuple):
    table_id: int
    state: TableState
    lines: list[chat.LineData]


def store(changes: Sequence[Change], *, wait: bool) -> list[Stored]:
    """All or none, and at most one change of a table. Gives those that were not outdated.

    Unless it is to `wait`, it also leaves out a table whose row another transaction holds.
    """
    # PostgreSQL takes any number of plain changes in one statement.
    is_one_statement = connection.vendor == "postgresql" and all(c.is_plain for c in changes)
    with nullcontext() if is_one_statement else transaction.atomic():
        results, writes = [], []
        for change in changes:
            (table_id, version, step), moves = change, []
            if change.is_plain:
                results.append(Stored(table_id, step.state, []))
                moves = [event for event in step.events if isinstance(event, Moved)]
            elif sql.hold(table_id, version, wait=wait):
                results.append(_record(table_id, step))
            else:
                continue
            writes.append(sql.Write(table_id, version, results[-1].state, moves))
        written = sql.write(writes, wait=wait) if writes else set()
    return [result for result in results if result.table_id in written]


def _record(table_id: int, step: Step) -> Stored:
    seated = (event.occupant.user_id for event in step.events if isinstance(event, Seated))
    if user_ids := list(filter(None, seated)):
        admit(table_id, user_ids, drawn=step.state.keeps_seats)
    recorder = Recorder(table_id, step.state)
    recorder.record(step.events)
    lines = [chat.announce(table_id, news) for news in step.events if isinstance(news, Announced)]
    return Stored(table_id, recorder.state, lines)
