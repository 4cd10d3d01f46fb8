"""The three statements that every move runs, in plain SQL that both databases understand.

The ORM spends several times longer building each of them than the database does running it.
"""

from datetime import datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone

from games.flow.events import Moved
from games.models import Table

_READ_STATE = "SELECT state FROM games_table WHERE id = %s"
_SWAP_STATE = (
    "UPDATE games_table SET state = %s, version = %s, stage = %s, due_at = %s"
    " WHERE id = %s AND version = %s"
)
_LOG_MOVE = (
    "INSERT INTO games_loggedmove (deal_id, number, seat, move, mover, at)"
    " VALUES (%s, %s, %s, %s, %s, %s)"
)


def read_state(table_id: int) -> str:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(_READ_STATE, [table_id])
        if row := cursor.fetchone():
            return str(row[0])
    raise Table.DoesNotExist


def swap_state(
    table_id: int, expected: int, *, state: str, version: int, stage: str, due_at: datetime | None
) -> bool:
    """Write the table's columns, unless its version is no longer the expected one."""
    return _write(_SWAP_STATE, state, version, stage, due_at, table_id, expected) == 1


def log_move(deal_id: int, move: Moved) -> None:
    values = (move.number, move.seat, str(move.move), move.mover.value, timezone.now())
    _write(_LOG_MOVE, deal_id, *values)


def _write(statement: str, *values: Any) -> int:
    connection = connections[DEFAULT_DB_ALIAS]
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(statement, [adapt(v) if isinstance(v, datetime) else v for v in values])
        return int(cursor.rowcount)
