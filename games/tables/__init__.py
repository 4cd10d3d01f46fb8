"""Tables as the database holds them. Other apps use only the names below."""

from games.tables.actions import (
    act,
    convene,
    keep_apart,
    open_room,
    open_table,
    sit_down,
    state_at_own_table,
    table_of,
    timing,
    unseat,
)
from games.tables.loading import load, readable, state_of
from games.tables.stored_state import NewerFormatError

__all__ = [
    "NewerFormatError",
    "act",
    "convene",
    "keep_apart",
    "load",
    "open_room",
    "open_table",
    "readable",
    "sit_down",
    "state_at_own_table",
    "state_of",
    "table_of",
    "timing",
    "unseat",
]
