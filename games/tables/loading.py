"""Reading tables. One that cannot be read is set aside here, and so harms no other."""

from collections.abc import Iterable

from games.flow.state import TableState
from games.models import Table
from games.tables import setting_aside, sql, stored_state


def load(table_id: int) -> TableState:
    return _read(table_id, *sql.read_state(table_id))


def state_of(table: Table) -> TableState:
    """As it was when the row was fetched."""
    return _read(table.pk, table.state, table.version)


def readable(rows: Iterable[Table]) -> dict[Table, TableState]:
    """The states of those that are not set aside."""
    return {table: state for table in rows if not (state := state_of(table)).set_aside}


def _read(table_id: int, text: str, version: int) -> TableState:
    try:
        if (state := stored_state.decode(text)).version == version:
            return state
        # No change could ever be written over it.
        cause = f"its version is {state.version}, but its row's is {version}"
    except stored_state.UnreadableError as error:
        cause = str(error)
    setting_aside.set_aside(table_id, text, cause)
    return load(table_id)
