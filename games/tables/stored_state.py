"""A table's state as the JSON that is stored and broadcast."""

from weakref import WeakValueDictionary

import msgspec

from games.flow.state import TableState

_decoder = msgspec.json.Decoder(TableState)
# A table's sockets and its next move share one object, and what it has worked out about the deal.
_in_use: WeakValueDictionary[str, TableState] = WeakValueDictionary()


def encode(state: TableState) -> str:
    return msgspec.json.encode(state).decode()


def share(text: str, state: TableState) -> None:
    """Have `decode` give this very object, for as long as anything holds it."""
    _in_use[text] = state


def decode(text: str) -> TableState:
    if (state := _in_use.get(text)) is None:
        state = _in_use[text] = _decoder.decode(text)
    return state
