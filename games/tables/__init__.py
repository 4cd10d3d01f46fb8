"""Tables as the database holds them. Other apps use only the names below."""

from games.tables.acting import act
from games.tables.judging import timing
from games.tables.loading import load, readable, state_of
from games.tables.seating import (
    convene,
    keep_apart,
    open_room,
    open_table,
    sit_down,
    state_at_own_table,
    table_of,
    unseat,
)

__all__ = [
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
