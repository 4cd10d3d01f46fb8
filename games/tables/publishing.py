"""Tells a table's sockets of its new state."""

from games.audiences import table_group
from games.chat import LineData
from games.flow.state import TableState
from games.tables import stored_state
from realtime import broadcast


def publish_change(table_id: int, state: TableState, text: str, lines: list[LineData]) -> None:
    """Once the transaction has committed. `text` is the state as it was stored."""
    stored_state.share(text, state)
    message = {"type": "table.changed", "table": table_id, "state": text, "lines": lines}
    broadcast.publish(table_group(table_id), message)
