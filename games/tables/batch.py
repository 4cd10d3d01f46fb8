"""Stores the plain changes of many tables in as few statements as the database allows.

Each statement is a round trip to PostgreSQL, and on SQLite a wait for the interpreter's lock.
"""

from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from accounts.short_steps import batches
from games.flow.events import Moved
from games.flow.step import Step
from games.tables.sql import INTO_LOG, Columns, columns_of, log_row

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
logged AS ({INTO_LOG} SELECT deal, number, seat, move, mover, %s FROM held WHERE deal IS NOT NULL)
SELECT id FROM held
"""
_NO_MOVE = (None,) * 5

# These do without UPDATE FROM and RETURNING, which the SQLite of some current systems lacks.
_AS_EXPECTED = "FROM (VALUES {}) CROSS JOIN games_table t ON t.id = column1 AND t.version = column2"
_SWAP_ALL = f"""
UPDATE games_table SET (state, state_format, version, stage, due_at, claimed_until) = (
    SELECT column2, column3, column4, column5, column6, NULL FROM (VALUES {{}}) WHERE column1 = id
) WHERE id IN (SELECT t.id {_AS_EXPECTED})
"""
# An older SQLite takes 999 values in a statement.
_SQLITE_AT_ONCE = 100


class PlainChange(NamedTuple):
    """One that writes the table's row, and at most a line of the log."""

    table_id: int
    expected: int
    columns: Columns
    logged: tuple[Any, ...] | None


def plain_change(table_id: int, expected: int, step: Step) -> PlainChange | None:
    match step.events:
        case [Moved() as move] if step.state.deal_id:
            logged = log_row(step.state.deal_id, move)
            return PlainChange(table_id, expected, columns_of(step.state), logged)
        case []:
            return PlainChange(table_id, expected, columns_of(step.state), None)
    return None


def store(changes: Sequence[PlainChange], *, skip_locked: bool = False) -> set[int]:
    """At most one change of a table. Returns the tables that were still as expected."""
    if connection.vendor == "postgresql":
        return _store_in_postgresql(changes, skip_locked)
    with transaction.atomic(savepoint=False):
        return {pk for some in batches(changes, _SQLITE_AT_ONCE) for pk in _store_in_sqlite(some)}


def _store_in_postgresql(changes: Sequence[PlainChange], skip_locked: bool) -> set[int]:
    statement = _STORE_ALL.format(
        changes=", ".join([_CHANGE] * len(changes)), if_locked="SKIP LOCKED" if skip_locked else ""
    )
    rows = [(c.table_id, c.expected, *c.columns, *(c.logged or _NO_MOVE)) for c in changes]
    with connection.cursor() as cursor:
        cursor.execute(statement, [*chain(*rows), timezone.now()])
        return {table_id for (table_id,) in cursor.fetchall()}


def _store_in_sqlite(changes: Sequence[PlainChange]) -> list[int]:
    adapt = connection.ops.adapt_datetimefield_value
    versions = [(change.table_id, change.expected) for change in changes]
    rows = [(c.table_id, *c.columns[:-1], adapt(c.columns.due_at)) for c in changes]
    with connection.cursor() as cursor:
        # Of a single change, the count of rows will tell.
        if len(changes) > 1:
            cursor.execute(*_filled(f"SELECT group_concat(t.id) {_AS_EXPECTED}", versions))
            as_expected = (cursor.fetchone()[0] or "").split(",")
            changes = [change for change in changes if str(change.table_id) in as_expected]
        cursor.execute(*_filled(_SWAP_ALL, rows, versions))
        if not cursor.rowcount:
            return []
        now = adapt(timezone.now())
        if moves := [(*change.logged, now) for change in changes if change.logged]:
            cursor.execute(*_filled(f"{INTO_LOG} VALUES {{}}", moves))
    return [change.table_id for change in changes]


def _filled(statement: str, *lists: Sequence[tuple[Any, ...]]) -> tuple[str, list[Any]]:
    """With a list of rows for each pair of braces."""
    marks = (", ".join([f"({', '.join(['%s'] * len(rows[0]))})"] * len(rows)) for rows in lists)
    return statement.format(*marks), [*chain(*chain(*lists))]
