"""The statements that every move runs, in plain SQL.

The ORM spends several times longer building each of them than the database does running it.
"""

from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.utils import timezone

from games.flow.events import Moved
from games.flow.state import Stage, TableState
from games.models import Table
from games.tables import stored_state
from games.tables.state_upgrades import FORMAT

_READ_STATE = "SELECT state, version FROM games_table WHERE id = %s"
_SWAP_STATE = (
    "UPDATE games_table SET state = %s, state_format = %s, version = %s, stage = %s, due_at = %s,"
    " claimed_until = NULL WHERE id = %s AND version = %s"
)
_HOLD = "UPDATE games_table SET claimed_until = NULL WHERE id = %s AND version = %s"
_INTO_LOG = "INSERT INTO games_loggedmove (deal_id, number, seat, move, mover, at)"
_LOG_MOVE = f"{_INTO_LOG} VALUES (%s, %s, %s, %s, %s, %s)"
_SWAP_AND_LOG = (
    f"WITH swapped AS ({_SWAP_STATE} RETURNING id)"
    f" {_INTO_LOG} SELECT %s, %s, %s, %s, %s, %s FROM swapped"
)


class Columns(NamedTuple):
    """What a change writes into a table's row."""

    state: str
    state_format: int
    version: int
    stage: str
    due_at: datetime | None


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


def log_move(deal_id: int, move: Moved) -> None:
    _write(_LOG_MOVE, *_log_row(deal_id, move))


def swap_and_log(table_id: int, expected: int, columns: Columns, deal_id: int, move: Moved) -> bool:
    """Both or neither. PostgreSQL does it in one round trip instead of a transaction's four."""
    if connections[DEFAULT_DB_ALIAS].vendor == "postgresql":
        return _write(_SWAP_AND_LOG, *columns, table_id, expected, *_log_row(deal_id, move)) == 1
    with transaction.atomic(savepoint=False):
        if swapped := swap_state(table_id, expected, columns):
            log_move(deal_id, move)
    return swapped


def _log_row(deal_id: int, move: Moved) -> tuple[object, ...]:
    return deal_id, move.number, move.seat, str(move.move), move.mover.value, timezone.now()


def _write(statement: str, *values: Any) -> int:
    connection = connections[DEFAULT_DB_ALIAS]
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(statement, [adapt(v) if isinstance(v, datetime) else v for v in values])
        return int(cursor.rowcount)
