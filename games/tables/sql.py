"""The statements that every deal runs, in plain SQL.

The ORM spends several times longer building each of them than the database does running it.
"""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any, NamedTuple

from django.db import connection
from django.utils import timezone

from games.engine.tally import DealResult
from games.flow.events import Moved
from games.flow.state import Stage, TableState
from games.models import Table
from games.tables import stored_state
from games.tables.state_upgrades import FORMAT
from realtime.long_work import batches

_INTO_LOG = "INSERT INTO games_loggedmove (deal_id, number, seat, move, mover, at)"

_WRITE_IN_POSTGRESQL = f"""
WITH change (id, expected, state, format, version, stage, due_at) AS (VALUES {{}}),
held AS (
    SELECT c.* FROM change c JOIN games_table t ON t.id = c.id AND t.version = c.expected
    FOR NO KEY UPDATE OF t {{if_locked}}
),
swapped AS (
    UPDATE games_table t SET state = c.state, state_format = c.format, version = c.version,
        stage = c.stage, due_at = c.due_at::timestamptz
    FROM held c WHERE t.id = c.id
),
logged AS (
    {_INTO_LOG} SELECT deal, number, seat, move, mover, %s FROM json_to_recordset(%s)
    AS m (id bigint, deal bigint, number int, seat int, move text, mover text)
    JOIN held USING (id)
)
SELECT id FROM held
"""

# These do without UPDATE FROM and RETURNING, which the SQLite of some current systems lacks.
_AS_EXPECTED = "FROM (VALUES {}) CROSS JOIN games_table t ON t.id = column1 AND t.version = column2"
_WRITE_IN_SQLITE = f"""
UPDATE games_table SET (state, state_format, version, stage, due_at) = (
    SELECT column3, column4, column5, column6, column7 FROM (VALUES {{}}) WHERE column1 = id
) WHERE id IN (SELECT t.id {_AS_EXPECTED})
"""
# An older SQLite takes 999 values in a statement.
_SQLITE_AT_ONCE = 50

_FINISH_DEAL = (
    "UPDATE games_dealrecord SET record = {record}, scores = %s, finished_at = %s, contract = %s,"
    " declarer = %s, won = %s, margin = %s WHERE id = %s"
)
_MERGED_RECORD = {"postgresql": "record || %s::jsonb", "sqlite": "json_patch(record, %s)"}


class Columns(NamedTuple):
    """What a change writes into a table's row."""

    state: str
    state_format: int
    version: int
    stage: str
    due_at: datetime | None


class Write(NamedTuple):
    table_id: int
    expected: int
    state: TableState
    moves: Sequence[Moved] = ()


def columns_of(state: TableState) -> Columns:
    due_at = None if state.stage is Stage.CLOSED else datetime.fromtimestamp(state.due_at, UTC)
    return Columns(stored_state.encode(state), FORMAT, state.version, state.stage.value, due_at)


def read_state(table_id: int) -> tuple[str, int]:
    """The stored text, and the row's version."""
    for text, version in _rows("SELECT state, version FROM games_table WHERE id = %s", table_id):
        return text, version
    raise Table.DoesNotExist


def hold(table_id: int, expected: int, *, wait: bool) -> bool:
    """Lock the table's row until the transaction ends, unless its version has changed."""
    statement = "SELECT 1 FROM games_table WHERE id = %s AND version = %s"
    # A transaction on SQLite has the one write lock from its start.
    if connection.vendor == "postgresql":
        statement += f" FOR NO KEY UPDATE {_if_locked(wait)}"
    return bool(_rows(statement, table_id, expected))


def write(writes: Sequence[Write], *, wait: bool = True) -> set[int]:
    """Store the states and log the moves of the tables that are as expected, and say which are."""
    if connection.vendor == "postgresql":
        return _write_in_postgresql(writes, wait)
    return {pk for some in batches(writes, _SQLITE_AT_ONCE) for pk in _write_in_sqlite(some)}


def log_moves(moves: Sequence[tuple[int | None, Moved]]) -> None:
    """Each with the id of its deal."""
    rows = [(*_log_row(deal_id, move), timezone.now()) for deal_id, move in moves]
    _execute(f"{_INTO_LOG} VALUES {_marks(rows)}", *chain(*rows))


def finish_deal(deal_id: int, played: dict[str, Any], result: DealResult) -> None:
    """`played` is laid over the record, which has held the shuffle since the dealing."""
    outcome = result.outcome
    statement = _FINISH_DEAL.format(record=_MERGED_RECORD[connection.vendor])
    facts = outcome.contract.value, outcome.declarer, outcome.won, outcome.margin.value
    values = json.dumps(played), json.dumps(result.scores), timezone.now(), *facts
    _execute(statement, *values, deal_id)


def count_played_deals(session_id: int, played: int) -> None:
    _execute("UPDATE games_session SET played_deals = %s WHERE id = %s", played, session_id)


def _write_in_postgresql(writes: Sequence[Write], wait: bool) -> set[int]:
    rows = [(each.table_id, each.expected, *columns_of(each.state)) for each in writes]
    names = ("id", "deal", "number", "seat", "move", "mover")
    moves = [
        dict(zip(names, (each.table_id, *_log_row(each.state.deal_id, move)), strict=True))
        for each in writes
        for move in each.moves
    ]
    statement = _WRITE_IN_POSTGRESQL.format(_marks(rows), if_locked=_if_locked(wait))
    return {pk for (pk,) in _rows(statement, *chain(*rows), timezone.now(), json.dumps(moves))}


def _write_in_sqlite(writes: Sequence[Write]) -> list[int]:
    versions = [(each.table_id, each.expected) for each in writes]
    rows = [(each.table_id, each.expected, *columns_of(each.state)) for each in writes]
    # Of a single write, the count of rows will tell.
    if len(writes) > 1:
        found = _rows(f"SELECT t.id {_AS_EXPECTED.format(_marks(versions))}", *chain(*versions))
        writes = [each for each in writes if (each.table_id,) in found]
    statement = _WRITE_IN_SQLITE.format(_marks(rows), _marks(versions))
    if not _execute(statement, *chain(*rows, *versions)):
        return []
    if moves := [(each.state.deal_id, move) for each in writes for move in each.moves]:
        log_moves(moves)
    return [each.table_id for each in writes]


def _log_row(deal_id: int | None, move: Moved) -> tuple[object, ...]:
    return deal_id, move.number, move.seat, str(move.move), move.mover.value


def _if_locked(wait: bool) -> str:
    return "" if wait else "SKIP LOCKED"


def _marks(rows: Sequence[tuple[object, ...]]) -> str:
    return ", ".join([f"({', '.join(['%s'] * len(rows[0]))})"] * len(rows))


def _rows(statement: str, *values: object) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(statement, _adapted(values))
        return list(cursor.fetchall())


def _execute(statement: str, *values: object) -> int:
    with connection.cursor() as cursor:
        cursor.execute(statement, _adapted(values))
        return int(cursor.rowcount)


def _adapted(values: Sequence[Any]) -> list[Any]:
    adapt = connection.ops.adapt_datetimefield_value
    return [adapt(value) if isinstance(value, datetime) else value for value in values]
