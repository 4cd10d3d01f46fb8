"""What a card changes on the green field: whose turn it is, the trick, and what each seat holds."""

from msgspec import Struct

from games.board.deal_view import PLACES, DealView
from games.engine import Contract, Phase, SeatView
from games.engine.cards import Card
from games.engine.deal import Trick
from games.engine.rules import HAND_SIZE, TALON_SIZE
from games.engine.seats import DEALER, HandIndex
from realtime.regions import Region

_NAMES = {place: (f"slot_{place}", f"tricks_{place}", f"backs_{place}") for place in PLACES[4]}


class TurnClock(Region, Struct, frozen=True):
    """For the page's script. It is the only region that every move changes."""

    template = "games/board/turn_clock.html"
    blanks = ("seq", "clock_ms", "left_ms")
    seq: int
    clock_ms: int
    left_ms: int


class Status(Region, Struct, frozen=True):
    template = "games/board/status.html"
    blanks = ("name",)
    # A phase of the deal, a stage of the table, "starting" or "ended".
    moment: str
    name: str = ""
    place: str = ""
    mine: bool = False


class Backs(Region, Struct, frozen=True):
    """A hand, or the talon, face down."""

    template = "games/board/backs.html"
    place: str
    count: int

    @property
    def cards(self) -> range:
        return range(self.count)


class TrickCount(Region, Struct, frozen=True):
    template = "games/board/trick_count.html"
    place: str
    count: int


class Slot(Region, Struct, frozen=True):
    """The place of one seat's card in the trick."""

    template = "games/board/slot.html"
    place: str
    card: Card | None
    # 0 for the lead, and on from there for the cards that follow.
    order: int
    # The trick has the dealer's card too.
    of_four: bool = False


class DealersLead(Region, Struct, frozen=True):
    """The second one, which is turned up once the first trick has been read."""

    template = "games/board/dealers_lead.html"
    place: str = ""
    card: Card | None = None


class TrickWinner(Region, Struct, frozen=True):
    """Who took the trick that lies on the field."""

    template = "games/board/trick_winner.html"
    blanks = ("name",)
    place: str = ""
    name: str = ""
    # The dealer's next lead comes to lie above it.
    gives_way: bool = False


def trick(view: DealView) -> dict[str, Region]:
    cards = view.cards
    regions: dict[str, Region] = {
        "turn_clock": TurnClock(
            view.seq, round((view.clock or 0) * 1000), round(view.time_left * 1000)
        ),
        "status": _status(view),
        "trick_winner": TrickWinner(),
        "dealers_lead": _dealers_lead(view, cards) if cards else DealersLead(),
    }
    shown = cards.trick if cards else None
    if cards and cards.tricks and not cards.trick.played:
        shown = cards.tricks[-1]
        winner = cards.lineup.seat_of(shown.winner)
        regions["trick_winner"] = TrickWinner(
            view.place(winner), view.names[winner], cards.trick.dealer_led
        )
    winners: list[HandIndex | None] = [each.winner for each in cards.tricks] if cards else []
    for seat in view.seats:
        place, hand = view.place(seat), cards.lineup.hand_of(seat) if cards else None
        if hand is None and cards and cards.contract is Contract.RONDO:
            hand = DEALER
        slot, tricks, backs = _NAMES[place]
        regions[slot] = _slot(place, shown, hand)
        regions[tricks] = TrickCount(place, winners.count(hand))
        hidden = view.turn is not None and seat != view.seat
        regions[backs] = Backs(place, _held(cards, hand) if cards and hidden else 0)
    return regions


def _slot(place: str, shown: Trick | None, hand: HandIndex | None) -> Slot:
    if shown is None or hand is None:
        return Slot(place, None, 0)
    if (order := shown.place_of(hand)) is None:
        return Slot(place, None, 0, shown.dealer_led)
    return Slot(place, shown.cards[order], order, shown.dealer_led)


def _dealers_lead(view: DealView, cards: SeatView) -> DealersLead:
    if cards.tricks and cards.trick.dealer_led and not cards.trick.played:
        return DealersLead(view.place(cards.lineup.seat_of(DEALER)), cards.trick.cards[0])
    return DealersLead()


def _status(view: DealView) -> Status:
    if view.turn is None:
        return Status(view.moment)
    return Status(view.moment, view.names[view.turn], view.place(view.turn), view.is_my_turn)


def _held(cards: SeatView, hand: HandIndex | None) -> int:
    if hand is None:
        return 0
    if hand == DEALER:
        return 0 if cards.tricks else TALON_SIZE - 1
    if cards.phase is Phase.BURYING and hand == cards.declarer:
        return HAND_SIZE + TALON_SIZE
    return HAND_SIZE - len(cards.tricks) - (cards.trick.place_of(hand) is not None)
