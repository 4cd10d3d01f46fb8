"""The seats of a table, the three hands of a deal, and which seats hold them.

At a table of three the two are numbered alike. At four they are not, so each has a type of its
own, and mypy refuses one in place of the other.
"""

from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, NewType, Self, TypeVar

T = TypeVar("T")

# Clockwise from 0. People, scores and pules go by it.
TableSeat = NewType("TableSeat", int)
# 0, 1 or 2, clockwise. Cards, bids and turns go by it, and computer players know nothing else.
HandIndex = NewType("HandIndex", int)

if TYPE_CHECKING:
    T_co = TypeVar("T_co", covariant=True)

    class BySeat(tuple[T_co, ...]):
        def __getitem__(self, seat: TableSeat) -> T_co: ...  # type: ignore[override]

    class ByHand(tuple[T_co, ...]):
        def __getitem__(self, hand: HandIndex) -> T_co: ...  # type: ignore[override]

else:
    # Plain tuples, which cost a move nothing and are stored as JSON lists.
    BySeat = ByHand = tuple[T, ...]

HANDS = ByHand(map(HandIndex, range(3)))
# In a rondo the dealer, who holds no cards, leads twice and can take those tricks.
DEALER = HandIndex(len(HANDS))
TABLE_SIZES = (3, 4)


def hand_after(hand: HandIndex, steps: int = 1) -> HandIndex:
    return HandIndex((hand + steps) % len(HANDS))


@cache
def table_seats(size: int) -> BySeat[TableSeat]:
    return BySeat(map(TableSeat, range(size)))


_ALL_THREE = ByHand(table_seats(len(HANDS)))


@dataclass(frozen=True)
class Lineup:
    """Who holds the cards in one deal. The hands go to the playing seats in rising order."""

    size: int = 3
    playing: ByHand[TableSeat] = _ALL_THREE

    @classmethod
    def led_by(cls, forehand: TableSeat, size: int) -> Self:
        """At four seats the dealer, who sits just before forehand, gets no cards."""
        playing = sorted(TableSeat((forehand + step) % size) for step in range(len(HANDS)))
        return cls(size, ByHand(playing))

    @property
    def sitting_out(self) -> tuple[TableSeat, ...]:
        return tuple(seat for seat in table_seats(self.size) if seat not in self.playing)

    def seat_of(self, hand: HandIndex) -> TableSeat:
        return self.sitting_out[0] if hand == DEALER else self.playing[hand]

    def hand_of(self, seat: TableSeat | None) -> HandIndex | None:
        """None for whoever sits out, and for a spectator."""
        return HandIndex(self.playing.index(seat)) if seat in self.playing else None

    def by_seat(self, values: ByHand[T], sitting_out: T) -> BySeat[T]:
        held = dict(zip(self.playing, values, strict=True))
        return BySeat(held.get(seat, sitting_out) for seat in table_seats(self.size))

    def by_hand(self, values: BySeat[T]) -> ByHand[T]:
        return ByHand(values[seat] for seat in self.playing)
