"""A deal as one viewer may see it, wherever it is played."""

from dataclasses import replace

from msgspec import Struct

from games.engine import Contract, Deal, Phase, SeatView, score_sheet, seat_view
from games.engine.cards import Cards
from games.engine.pules import PuleChange
from games.engine.seats import BySeat, HandIndex, TableSeat, table_seats
from games.engine.tally import DealResult
from games.flow.state import Occupant, Stage

# Clockwise from the viewer, by the number of seats.
PLACES = {3: ("bottom", "left", "right"), 4: ("bottom", "left", "top", "right")}


class ShownCards(Struct, frozen=True):
    """What is turned up for all once a played deal is over."""

    talon: Cards = ()
    buried: Cards = ()
    # What the declarer still held on saying "Pārējie mani".
    claimed: Cards = ()


class DealView(Struct, frozen=True):
    """An allow-list, like the engine's SeatView. A table's `Perspective` adds to it."""

    # It changes with every move, and a click carries it back.
    seq: int
    seat: TableSeat | None
    players: BySeat[Occupant | None]
    names: BySeat[str]
    cards: SeatView | None
    shown: ShownCards
    turn: TableSeat | None
    # The latest results. Once this deal is over, the last is its own.
    recent: tuple[DealResult, ...]
    # The countdown's full length and what is left of it, in seconds.
    clock: float | None
    time_left: float

    @property
    def seats(self) -> BySeat[TableSeat]:
        return table_seats(len(self.players))

    @property
    def me(self) -> Occupant | None:
        return None if self.seat is None else self.players[self.seat]

    @property
    def is_my_turn(self) -> bool:
        return self.turn is not None and self.turn == self.seat

    @property
    def own_cards(self) -> SeatView | None:
        """Of someone who sits here, while the deal goes on."""
        return self.cards if self.me and not self.result else None

    @property
    def result(self) -> DealResult | None:
        """The result of the deal on the table, once it is over."""
        return self.recent[-1] if self.cards and self.cards.turn is None else None

    @property
    def shows_played_deal(self) -> bool:
        """Whether the table shows the result of a deal that was not passed."""
        return self.result is not None and self.result.outcome.contract is not Contract.PASSED

    @property
    def moment(self) -> str:
        """For the status line: a phase of the deal, or what goes on when nobody is in turn."""
        return self.cards.phase if self.cards and self.turn is not None else Stage.RESULT

    def name_of(self, hand: HandIndex) -> str:
        assert self.cards is not None
        return self.names[self.cards.lineup.seat_of(hand)]

    def place(self, seat: TableSeat) -> str:
        size = len(self.players)
        return PLACES[size][(seat - (self.seat or 0)) % size]


def deal_view(deal: Deal, own: HandIndex, players: BySeat[Occupant], number: int = 0) -> DealView:
    """Of a deal that is played at no table. `number` is its place in a set, if it has one."""
    lineup = deal.lineup
    results, _ = score_sheet([deal] if deal.phase is Phase.OVER else [])
    if deal.contract is Contract.RONDO:
        # No deal follows in which its pules could be won.
        results = [replace(result, pule_change=PuleChange.NONE) for result in results]
    return DealView(
        seq=deal.move_count,
        seat=lineup.seat_of(own),
        players=players,
        names=BySeat(player.name for player in players),
        cards=seat_view(deal, own),
        shown=shown_cards(deal),
        turn=None if deal.turn is None else lineup.seat_of(deal.turn),
        recent=tuple(replace(result, number=number) for result in results),
        clock=None,
        time_left=0,
    )


def shown_cards(deal: Deal, claimed_tricks: int = 0) -> ShownCards:
    if deal.phase is not Phase.OVER or deal.contract in (Contract.PASSED, Contract.RONDO):
        return ShownCards()
    claimed = deal.tricks[len(deal.tricks) - claimed_tricks :]
    return ShownCards(deal.talon, deal.buried, tuple(trick.cards[0] for trick in claimed))
