"""A table's state as the JSON that is stored: {"format": N, "state": {...}}."""

from contextlib import suppress

import msgspec

from games.flow.state import TableState
from games.tables.state_checks import check
from games.tables.state_upgrades import FORMAT, upgrade


class UnreadableError(Exception):
    pass


class _Stored(msgspec.Struct):
    format: int
    state: TableState


# Whatever the text holds, one of these is all that it can cause.
_FAULTS = (msgspec.MsgspecError, ValueError, LookupError, TypeError, AttributeError, RecursionError)
_decoder = msgspec.json.Decoder(_Stored)


def encode(state: TableState) -> str:
    return msgspec.json.encode(_Stored(FORMAT, state)).decode()


def decode(text: str) -> TableState:
    """Raises UnreadableError."""
    try:
        check(state := _parse(text))
    except _FAULTS as error:
        raise UnreadableError(repr(error)) from error
    return state


def _parse(text: str) -> TableState:
    with suppress(msgspec.ValidationError):
        if (stored := _decoder.decode(text)).format == FORMAT:
            return stored.state
    data = msgspec.json.decode(text)
    number, state = (data["format"], data.get("state")) if "format" in data else (1, data)
    if number > FORMAT:
        raise ValueError(f"format {number} is a later release's")
    return msgspec.convert(upgrade(state, number), TableState)
