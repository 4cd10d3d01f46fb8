"""A table's state as the JSON that is stored and broadcast: {"format": N, "state": {...}}."""

from collections import deque
from contextlib import suppress
from weakref import WeakValueDictionary

import msgspec

from games.flow.commands import Refusal, RefusedError
from games.flow.state import TableState
from games.tables.state_checks import check
from games.tables.state_upgrades import FORMAT, upgrade


class NewerFormatError(RefusedError):
    """A later release has written this table, so this process must leave it alone."""

    def __init__(self) -> None:
        super().__init__(Refusal.NEWER_RELEASE)


class UnreadableError(Exception):
    pass


class _Stored(msgspec.Struct):
    format: int
    state: TableState


# Whatever the text holds, one of these is all that it can cause.
_FAULTS = (msgspec.MsgspecError, ValueError, LookupError, TypeError, AttributeError, RecursionError)
_decoder = msgspec.json.Decoder(_Stored)
# A table's sockets and its next move share one object, and what it has worked out about the deal.
_in_use: WeakValueDictionary[str, TableState] = WeakValueDictionary()
# Holds a new state until its broadcast has reached the sockets.
_just_shared: deque[TableState] = deque(maxlen=64)


def encode(state: TableState) -> str:
    return msgspec.json.encode(_Stored(FORMAT, state)).decode()


def share(text: str, state: TableState) -> None:
    """Have `decode` give this very object, for as long as anything holds it."""
    _in_use[text] = state
    _just_shared.append(state)


def decode(text: str) -> TableState:
    """Raises NewerFormatError or UnreadableError."""
    if (state := _in_use.get(text)) is None:
        try:
            check(state := _parse(text))
        except _FAULTS as error:
            raise UnreadableError(repr(error)) from error
        _in_use[text] = state
    return state


def _parse(text: str) -> TableState:
    with suppress(msgspec.ValidationError):
        if (stored := _decoder.decode(text)).format == FORMAT:
            return stored.state
    data = msgspec.json.decode(text)
    number, state = (data["format"], data.get("state")) if "format" in data else (1, data)
    if number > FORMAT:
        raise NewerFormatError
    return msgspec.convert(upgrade(state, number), TableState)
