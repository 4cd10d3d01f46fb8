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

    @classmethod
    def to(cls, code: str, state: TableState, user_id: int) -> Self:
        seat = state.seat_of(user_id)
        return cls() if seat is None else cls(code, state.in_session, state.turn == seat)
