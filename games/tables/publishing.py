"""Tells a table's sockets of its new state."""

from games.audiences import table_group
from games.chat import LineData
from games.flow.state import TableState
from games.tables import stored_state
from realtime import broadcast
from realtime.broadcast.groups import Message


def publish_change(table_id: int, state: TableState, text: str, lines: list[LineData]) -> None:
    """Once the transaction has committed. `text` is the state as it was stored."""
    publish = broadcast.publish if lines else broadcast.publish_snapshot
    publish(table_group(table_id), _message(table_id, state, text, lines))


def send_change(table_id: int, state: TableState, text: str) -> None:
    """From the event loop, of a change that has been committed."""
    broadcast.send_snapshot(table_group(table_id), _message(table_id, state, text, []))


def _message(table_id: int, state: TableState, text: str, lines: list[LineData]) -> Message:
    stored_state.share(text, state)
    return {"type": "table.changed", "table": table_id, "state": text, "lines": lines}
