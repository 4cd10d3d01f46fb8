"""The statements that every move runs, in plain SQL.

The ORM spends several times longer building each of them than the database does running it.
"""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.utils import timezone

from games.engine.tally import DealResult
from games.flow.events import Moved
from games.flow.state import Stage, TableState
from games.flow.step import Step
from games.models import Table
from games.tables import stored_state
from games.tables.state_upgrades import FORMAT
from realtime.database.riders import ride

_READ_STATE = "SELECT state, version FROM games_table WHERE id = %s"
_SWAP_STATE = (
    "UPDATE games_table SET state = %s, state_format = %s, version = %s, stage = %s, due_at = %s,"
    " claimed_until = NULL WHERE id = %s AND version = %s"
)
_HOLD = "UPDATE games_table SET claimed_until = NULL WHERE id = %s AND version = %s"
_INTO_LOG = "INSERT INTO games_loggedmove (deal_id, number, seat, move, mover, at)"
_LOG_MOVE = f"{_INTO_LOG} VALUES (%s, %s, %s, %s, %s, %s)"
_FINISH_DEAL = (
    "UPDATE games_dealrecord SET record = {record}, scores = %s, finished_at = %s, contract = %s,"
    " declarer = %s, won = %s, margin = %s WHERE id = %s"
)
_MERGED_RECORD = {"postgresql": "record || %s::jsonb", "sqlite": "json_patch(record, %s)"}
_COUNT_PLAYED_DEALS = "UPDATE games_session SET played_deals = %s WHERE id = %s"
# The casts are for a batch in which a column is all NULL.
_CHANGE = "(%s, %s, %s, %s, %s, %s, %s::timestamptz, %s::bigint, %s::int, %s::int, %s, %s)"
_STORE_ALL = f"""
WITH change (id, expected, state, format, version, stage, due_at, deal, number, seat, move, mover)
    AS (VALUES {{changes}}),
held AS (
    SELECT c.* FROM change c JOIN games_table t ON t.id = c.id AND t.version = c.expected
    FOR NO KEY UPDATE OF t {{if_locked}}
),
swapped AS (
    UPDATE games_table t SET state = c.state, state_format = c.format, version = c.version,
        stage = c.stage, due_at = c.due_at, claimed_until = NULL
    FROM held c WHERE t.id = c.id
),
logged AS ({_INTO_LOG} SELECT deal, number, seat, move, mover, %s FROM held WHERE deal IS NOT NULL)
SELECT id FROM held
"""
_NO_MOVE = (None,) * 5


class Columns(NamedTuple):
    """What a change writes into a table's row."""

    state: str
    state_format: int
    version: int
    stage: str
    due_at: datetime | None


class PlainChange(NamedTuple):
    """One that writes the table's row, and at most a line of the log."""

    table_id: int
    expected: int
    columns: Columns
    logged: tuple[Any, ...] | None


def plain_change(table_id: int, expected: int, step: Step) -> PlainChange | None:
    match step.events:
        case [Moved() as move] if step.state.deal_id:
            logged = _log_row(step.state.deal_id, move)
            return PlainChange(table_id, expected, columns_of(step.state), logged)
        case []:
            return PlainChange(table_id, expected, columns_of(step.state), None)
    return None


def columns_of(state: TableState) -> Columns:
    due_at = None if state.stage is Stage.CLOSED else datetime.fromtimestamp(state.due_at, UTC)
    return Columns(stored_state.encode(state), FORMAT, state.version, state.stage.value, due_at)


def read_state(table_id: int) -> tuple[str, int]:
    """The stored text, and the row's version."""
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_READ_STATE, [table_id])
        if row := cursor.fetchone():
            return row[0], row[1]
    raise Table.DoesNotExist


def hold(table_id: int, expected: int) -> bool:
    """Lock the table's row until the transaction ends, unless its version has changed."""
    return _write(_HOLD, table_id, expected) == 1


def swap_state(table_id: int, expected: int, columns: Columns) -> bool:
    """Write the table's columns, unless its version is no longer the expected one."""
    return _write(_SWAP_STATE, *columns, table_id, expected) == 1


def write_held(table_id: int, expected: int, columns: Columns) -> None:
    ride(_SWAP_STATE, _adapted(*columns, table_id, expected))


def log_move(deal_id: int, move: Moved) -> None:
    ride(_LOG_MOVE, _adapted(*_log_row(deal_id, move), timezone.now()))


def finish_deal(deal_id: int, played: dict[str, Any], result: DealResult) -> None:
    """`played` is laid over the record, which has held the shuffle since the dealing."""
    outcome = result.outcome
    statement = _FINISH_DEAL.format(record=_MERGED_RECORD[connections[DEFAULT_DB_ALIAS].vendor])
    facts = outcome.contract.value, outcome.declarer, outcome.won, outcome.margin.value
    values = json.dumps(played), json.dumps(result.scores), timezone.now(), *facts
    ride(statement, _adapted(*values, deal_id))


def count_played_deals(session_id: int, played: int) -> None:
    ride(_COUNT_PLAYED_DEALS, [played, session_id])


def store(changes: Sequence[PlainChange], *, skip_locked: bool = False) -> set[int]:
    """Returns the tables that were still as expected. PostgreSQL takes one round trip for all."""
    connection, stored = connections[DEFAULT_DB_ALIAS], set()
    adapt = connection.ops.adapt_datetimefield_value
    at = adapt(timezone.now())
    if connection.vendor == "postgresql":
        statement = _STORE_ALL.format(
            changes=", ".join([_CHANGE] * len(changes)),
            if_locked="SKIP LOCKED" if skip_locked else "",
        )
        rows = [(c.table_id, c.expected, *c.columns, *(c.logged or _NO_MOVE)) for c in changes]
        with connection.cursor() as cursor:
            cursor.execute(statement, [*chain(*rows), at])
            return {table_id for (table_id,) in cursor.fetchall()}
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        for table_id, expected, (*columns, due_at), logged in changes:
            cursor.execute(_SWAP_STATE, [*columns, adapt(due_at), table_id, expected])
            if cursor.rowcount:
                stored.add(table_id)
                if logged:
                    cursor.execute(_LOG_MOVE, [*logged, at])
    return stored


def _log_row(deal_id: int, move: Moved) -> tuple[object, ...]:
    return deal_id, move.number, move.seat, str(move.move), move.mover.value


def _write(statement: str, *values: Any) -> int:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, _adapted(*values))
        return int(cursor.rowcount)


def _adapted(*values: Any) -> list[Any]:
    adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
    return [adapt(value) if isinstance(value, datetime) else value for value in values]
