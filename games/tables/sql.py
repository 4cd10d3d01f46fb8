"""The statements that every deal runs, in plain SQL. A plain move's are in `batch`.

The ORM spends several times longer building each of them than the database does running it.
"""

import json
from datetime import UTC, datetime
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone

from games.engine.tally import DealResult
from games.flow.events import Moved
from games.flow.state import Stage, TableState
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
INTO_LOG = "INSERT INTO games_loggedmove (deal_id, number, seat, move, mover, at)"
_LOG_MOVE = f"{INTO_LOG} VALUES (%s, %s, %s, %s, %s, %s)"
_FINISH_DEAL = (
    "UPDATE games_dealrecord SET record = {record}, scores = %s, finished_at = %s, contract = %s,"
    " declarer = %s, won = %s, margin = %s WHERE id = %s"
)
_MERGED_RECORD = {"postgresql": "record || %s::jsonb", "sqlite": "json_patch(record, %s)"}
_COUNT_PLAYED_DEALS = "UPDATE games_session SET played_deals = %s WHERE id = %s"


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


def write_held(table_id: int, expected: int, columns: Columns) -> None:
    ride(_SWAP_STATE, _adapted(*columns, table_id, expected))


def log_move(deal_id: int, move: Moved) -> None:
    ride(_LOG_MOVE, _adapted(*log_row(deal_id, move), timezone.now()))


def finish_deal(deal_id: int, played: dict[str, Any], result: DealResult) -> None:
    """`played` is laid over the record, which has held the shuffle since the dealing."""
    outcome = result.outcome
    statement = _FINISH_DEAL.format(record=_MERGED_RECORD[connections[DEFAULT_DB_ALIAS].vendor])
    facts = outcome.contract.value, outcome.declarer, outcome.won, outcome.margin.value
    values = json.dumps(played), json.dumps(result.scores), timezone.now(), *facts
    ride(statement, _adapted(*values, deal_id))


def count_played_deals(session_id: int, played: int) -> None:
    ride(_COUNT_PLAYED_DEALS, [played, session_id])


def log_row(deal_id: int, move: Moved) -> tuple[object, ...]:
    return deal_id, move.number, move.seat, str(move.move), move.mover.value


def _write(statement: str, *values: Any) -> int:
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        cursor.execute(statement, _adapted(*values))
        return int(cursor.rowcount)


def _adapted(*values: Any) -> list[Any]:
    adapt = connections[DEFAULT_DB_ALIAS].ops.adapt_datetimefield_value
    return [adapt(value) if isinstance(value, datetime) else value for value in values]
