"""Reading tables. One that cannot be read is set aside here, and so harms no other."""

from collections.abc import Iterable
from contextlib import suppress

from games.flow.state import TableState
from games.models import Table
from games.tables import sql, stored_state
from games.tables.setting_aside import set_aside
from games.tables.stored_state import NewerFormatError, UnreadableError


def load(table_id: int) -> TableState:
    """Raises NewerFormatError."""
    return _read(table_id, *sql.read_state(table_id))


def state_of(table: Table) -> TableState:
    """As it was when the row was fetched. Raises NewerFormatError."""
    return _read(table.pk, table.state, table.version)


def readable(rows: Iterable[Table]) -> dict[Table, TableState]:
    """The states of those that are neither a later release's nor set aside."""
    states = {}
    for table in rows:
        with suppress(NewerFormatError):
            if not (state := state_of(table)).set_aside:
                states[table] = state
    return states


def _read(table_id: int, text: str, version: int) -> TableState:
    try:
        if (state := stored_state.decode(text)).version == version:
            return state
        # No change could ever be written over it.
        cause = f"its version is {state.version}, but its row's is {version}"
    except UnreadableError as error:
        cause = str(error)
    set_aside(table_id, text, cause)
    return load(table_id)
