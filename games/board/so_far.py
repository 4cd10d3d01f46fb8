"""What has happened in a deal that the player joins halfway."""

from typing import Self

from msgspec import Struct

from games import wording
from games.board.deal_view import DealView
from games.board.hand import TakenTrick, taken_trick
from games.engine.seats import hand_after
from realtime.regions import Region


class SoFar(Region, Struct, frozen=True):
    template = "games/board/so_far.html"
    is_one_off = True
    element_id: str
    # Who bid what.
    bidding: tuple[tuple[str, str], ...]
    tricks: tuple[TakenTrick, ...]

    @classmethod
    def of(cls, view: DealView, element_id: str = "so-far") -> Self:
        cards = view.cards
        assert cards is not None
        bidding = tuple(
            (view.name_of(hand_after(cards.forehand, turn)), str(wording.BIDS[bid]))
            for turn, bid in enumerate(cards.bids)
        )
        return cls(element_id, bidding, tuple(taken_trick(view, trick) for trick in cards.tricks))
