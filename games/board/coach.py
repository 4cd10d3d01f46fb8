"""Help at a table with computer players: a coach's explanations, and hints."""

from typing import Self

from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from games import wording
from games.board.counter import counter, own_sides_points
from games.board.perspective import Perspective
from games.bots.reasons import Motive, Reason
from games.engine import Action, Bid, Contract, Move, Phase, SeatView
from games.engine.cards import TRUMPS, suit_of
from games.flow.options import Help
from games.review.sentences import sentence
from realtime.regions import Hidden, Region

TRICKS_BEFORE_COUNTING = 3

# They tell the rules. Advice is left to the hint, or the two could disagree.
LESSONS = {
    "goal": _(
        "The goal is to win the valuable cards, one player against two. Each in turn chooses"
        " whether to play alone."
    ),
    "bid": _(
        "The goal is to win the valuable cards. Those with a star are the strongest, and you have"
        " %(number)s. “Pick up” to play alone against two, or “Pass”."
    ),
    "bury": _(
        "You got the two cards marked G. Now put any two aside: their card points count as yours."
    ),
    "defend": _(
        "%(name)s plays alone and needs 61 card points. You two are partners, and 60 is enough "
        "for you."
    ),
    "partner": _("%(name)s is your partner, and holds this trick so far. Your card points add up."),
    "lead": _("Your lead: play any card. The others must follow its suit if they can."),
    "follow": _(
        "You must follow the suit led, so only the light cards may be played. The highest takes"
        " the trick."
    ),
    "follow_trump": _(
        "A trump was led, so play a trump. Queens are the highest, then jacks, then diamonds."
    ),
    "void": _("You have none of the suit led, so play any card. A trump beats every plain card."),
    "count": _(
        "An ace counts 11, a ten 10, a king 4, a queen 3 and a jack 2. Your side's card points "
        "so far: %(number)s."
    ),
    "maza_zole": _(
        "In mazā zole %(name)s must take no trick at all, and the other two try to force one."
    ),
    "galds": _(
        "All passed, so each plays alone. Take as few tricks as you can: whoever takes most loses."
    ),
    "rondo": _("Rondo: avoid card points"),
    "passed": _(
        "All passed, so the cards are dealt again. A pule raises the prize for the next lielais"
        " who wins."
    ),
    "counted": _(
        "The lielais needed 61 card points, and has %(number)s. The losers pay game points to the"
        " winners."
    ),
    "result": _("The deal is over. The losers pay game points to the winners."),
}


class Coach(Region, Struct, frozen=True):
    template = "games/board/coach.html"
    lesson: str = ""
    name: str = ""
    number: int = 0

    @property
    def text(self) -> str:
        return str(LESSONS[self.lesson]) % {"name": self.name, "number": self.number}


class HintButton(Region, Struct, frozen=True):
    template = "games/board/hint_button.html"
    shown: bool
    enabled: bool


class Advice(Region, Struct, frozen=True):
    """The answer to a hint. The table's next change clears it."""

    template = "games/board/advice.html"
    moves: tuple[Move, ...] = ()
    # A reason, in parts that can be hashed.
    motive: Motive | None = None
    figures: tuple[tuple[str, int], ...] = ()

    @classmethod
    def of(cls, moves: tuple[Move, ...], reason: Reason | None) -> Self:
        return cls(moves, reason.motive, tuple(reason.figures.items())) if reason else cls(moves)

    @property
    def why(self) -> str:
        return sentence(Reason(self.motive, dict(self.figures))) if self.motive else ""

    @property
    def choices(self) -> list[object]:
        return [
            wording.BIDS[Bid(move.value)]
            if move.action is Action.BID
            else wording.card_name(move.value)
            for move in self.moves
        ]


def help_for(view: Perspective) -> dict[str, Region]:
    offers_hints = view.may_have_hints and view.me is not None
    coached = view.options.help is Help.COACH and not view.ended
    return {
        "coach": _lesson(view, view.cards) if coached and view.cards else Coach(),
        "hint_button": HintButton(offers_hints, offers_hints and view.is_my_turn),
        "advice": Advice(),
        "counter": counter(view) if view.may_have_hints else Hidden("counter"),
    }


def _lesson(view: Perspective, cards: SeatView) -> Coach:
    declarer = "" if cards.declarer is None else view.name_of(cards.declarer)
    if view.result and (points := view.result.outcome.declarer_points) is not None:
        return Coach("counted", number=points)
    if cards.phase is Phase.OVER:
        return Coach("passed" if cards.contract is Contract.PASSED else "result")
    if cards.phase is Phase.BIDDING:
        trumps = sum(card in TRUMPS for card in cards.hand)
        return Coach("bid", number=trumps) if view.is_my_turn else Coach("goal")
    if cards.contract in (Contract.MAZA_ZOLE, Contract.GALDS, Contract.RONDO):
        return Coach(cards.contract, declarer)
    if cards.seat != cards.declarer:
        if not cards.tricks:
            return Coach("defend", declarer)
        if view.is_my_turn and cards.trick.cards and cards.trick.winner != cards.declarer:
            return Coach("partner", view.name_of(cards.trick.winner))
    # The rules are for the first tricks. Later it is the time to count.
    if view.is_my_turn and len(cards.tricks) < TRICKS_BEFORE_COUNTING:
        return Coach(_on_turn(cards))
    return Coach("count", number=own_sides_points(cards))


def _on_turn(cards: SeatView) -> str:
    if cards.phase is Phase.BURYING:
        return "bury"
    if not cards.trick.cards:
        return "lead"
    lead = cards.trick.cards[0]
    if all(suit_of(card) != suit_of(lead) for card in cards.hand):
        return "void"
    return "follow_trump" if lead in TRUMPS else "follow"
