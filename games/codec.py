"""A table's state as the JSON that is stored and broadcast."""

from functools import lru_cache

import msgspec

from games.flow.state import TableState

_decoder = msgspec.json.Decoder(TableState)


def encode(state: TableState) -> str:
    return msgspec.json.encode(state).decode()


# A table's sockets all get the same text at once, and share the work.
@lru_cache(maxsize=128)
def decode(text: str) -> TableState:
    return _decoder.decode(text)
