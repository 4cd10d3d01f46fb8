from typing import Self

from msgspec import Struct

from games.flow.state import TableState
from realtime.regions import Region


class SeatBanner(Region, Struct, frozen=True):
    """The banner that leads a seated player from any other page to their table."""

    template = "games/board/seat_banner.html"
    code: str = ""
    playing: bool = False
    my_turn: bool = False
    # People have come, and wait for the viewer to start.
    called: bool = False

    @classmethod
    def to(cls, code: str, state: TableState, user_id: int) -> Self:
        if (seat := state.seat_of(user_id)) is None:
            return cls(code) if state.is_queued(user_id) else cls()
        called = state.is_called or (state.occupant(seat) in state.awaited and not state.is_solo)
        return cls(code, state.in_session, state.turn == seat, called)
