"""For those who may have help: the card points taken and the trumps gone."""

from msgspec import Struct

from games.board.deal_view import DealView
from games.engine import Contract, Phase, SeatView, card_points
from games.engine.cards import TRUMPS, Card
from games.engine.seats import DEALER, HANDS, HandIndex
from realtime.regions import Hidden, Region

_SUITS = {"C": ("clubs", "♣"), "S": ("spades", "♠"), "H": ("hearts", "♥"), "D": ("diamonds", "♦")}


class Trump(Region, Struct, frozen=True):
    template = "games/board/counter_trump.html"
    card: Card
    gone: bool

    @property
    def rank(self) -> str:
        return self.card[0].replace("T", "10")

    @property
    def suit(self) -> tuple[str, str]:
        return _SUITS[self.card[1]]


class Counter(Region, Struct, frozen=True):
    """Only what the player could have counted."""

    template = "games/board/counter.html"
    blanks = ("ours", "theirs", "trumps")
    ours: int
    theirs: int
    trumps: tuple[Trump, ...]
    # The most card points lose a rondo, so there `theirs` is the most that one other has.
    is_rondo: bool = False


def counter(view: DealView) -> Region:
    cards = view.cards
    if not (cards and cards.phase is Phase.PLAYING) or cards.seat is None:
        return Hidden("counter")
    taken = [*cards.buried, *(card for trick in cards.tricks for card in trick.cards)]
    ours, gone = own_sides_points(cards), {*taken, *cards.trick.cards}
    trumps = tuple(Trump(card, card in gone) for card in TRUMPS)
    if cards.contract is Contract.RONDO:
        most = max(_taken_by(cards, hand) for hand in (*HANDS, DEALER) if hand != cards.seat)
        return Counter(ours, most, trumps, is_rondo=True)
    return Counter(ours, card_points(taken) - ours, trumps)


def _taken_by(cards: SeatView, hand: HandIndex) -> int:
    return sum(card_points(trick.cards) for trick in cards.tricks if trick.winner == hand)


def own_sides_points(cards: SeatView) -> int:
    """In galds each is a side of their own."""
    if cards.declarer in (None, cards.seat):
        tricks = [trick for trick in cards.tricks if trick.winner == cards.seat]
    else:
        tricks = [trick for trick in cards.tricks if trick.winner != cards.declarer]
    return card_points([*cards.buried, *(card for trick in tricks for card in trick.cards)])
