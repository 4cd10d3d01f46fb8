"""The small table of the daily deals and the puzzles, drawn from one seat's view."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import wording
from games.bots.decisions import after_choice
from games.bots.judgement import Choice, choice_of, moves_of
from games.engine import Bid, Deal, IllegalMoveError, Phase, SeatView, card_points
from games.engine.cards import DECK, TOTAL_POINTS, Card, suit_of
from games.engine.deal import Trick
from games.engine.moves import Violation
from games.engine.rules import HAND_SIZE, TALON_SIZE
from games.engine.scoring import Outcome
from games.engine.seats import HANDS, ByHand, HandIndex, TableSeat, hand_after
from games.flow.seating import COMPUTER_NAMES

# Clockwise from the player.
SIDES = ("bottom", "left", "right")
# In milliseconds, before an opponent moves.
PAUSE, PAUSE_AFTER_TRICK = 450, 1200


class RefusedChoiceError(Exception):
    """With the reason in the player's language."""


def checked_choice(deal: Deal, values: Sequence[str]) -> Choice:
    """A form's values as a legal choice of the seat in turn. Raises RefusedChoiceError."""
    if deal.phase is Phase.BURYING:
        if len(values) != TALON_SIZE or len(set(values) & set(DECK)) != TALON_SIZE:
            raise RefusedChoiceError(_("Choose two cards to bury."))
    elif len(values) != 1 or values[0] not in (*DECK, *Bid):
        raise RefusedChoiceError(_("Choose one of the offered cards or bids."))
    choice = " ".join(values)
    try:
        after_choice(deal, choice)
    except IllegalMoveError as error:
        if error.violation is Violation.MUST_FOLLOW:
            raise RefusedChoiceError(wording.MUST_FOLLOW[suit_of(deal.trick.cards[0])]) from None
        raise RefusedChoiceError(wording.VIOLATIONS[error.violation]) from None
    return choice_of(moves_of(choice, deal.phase))


def names_around(own: HandIndex) -> ByHand[str]:
    around = (_("You"), *COMPUTER_NAMES[1:])
    return ByHand(around[(hand - own) % len(HANDS)] for hand in HANDS)


def moves_by_itself(deal: Deal, own: HandIndex) -> bool:
    """Whether an opponent is in turn, or the player with only their last card."""
    return deal.turn is not None and (deal.turn != own or len(deal.hand(own)) == 1)


@dataclass(frozen=True)
class Chair:
    side: str
    name: str
    label: object
    is_declarer: bool
    is_in_turn: bool
    backs: range
    tricks: int
    card_points: int


@dataclass(frozen=True)
class Felt:
    view: SeatView
    own: HandIndex
    # The trick that was just finished lies there until the next is led.
    lingers: bool = True

    @property
    def chairs(self) -> list[Chair]:
        return [self._chair(hand_after(self.own, step)) for step in range(len(HANDS))]

    @property
    def is_own_turn(self) -> bool:
        return self.view.turn == self.own and len(self.view.hand) > 1

    @property
    def hand(self) -> list[tuple[Card, bool, bool]]:
        """Each card, whether it may be chosen, and whether it came from the talon."""
        playable = self.view.playable if self.is_own_turn else ()
        return [(card, card in playable, card in self.view.talon) for card in self.view.hand]

    @property
    def bids(self) -> list[tuple[Bid, object]]:
        return [(bid, wording.BIDS[bid]) for bid in self.view.rule_set.bids]

    @property
    def bidding(self) -> list[tuple[str, object]]:
        names, first = names_around(self.own), self.view.forehand
        return [
            (names[hand_after(first, n)], wording.BIDS[b]) for n, b in enumerate(self.view.bids)
        ]

    @property
    def taker(self) -> str:
        """The side that has just taken the trick on the table, if one has."""
        view = self.view
        lies_there = self.lingers and view.tricks and not view.trick.cards
        return self._side(view.tricks[-1].winner) if lies_there else ""

    @property
    def on_table(self) -> list[tuple[str, str, Card]]:
        return self._laid(self.view.tricks[-1] if self.taker else self.view.trick)

    @property
    def last_trick(self) -> list[tuple[str, str, Card]]:
        return self._laid(self.view.tricks[-1]) if self.view.tricks else []

    @property
    def past_tricks(self) -> list[tuple[list[tuple[str, str, Card]], str, int]]:
        names = names_around(self.own)
        return [(self._laid(t), names[t.winner], card_points(t.cards)) for t in self.view.tricks]

    @property
    def pause(self) -> int:
        return PAUSE_AFTER_TRICK if self.taker else PAUSE

    def _side(self, hand: HandIndex) -> str:
        return SIDES[(hand - self.own) % len(HANDS)]

    def _laid(self, trick: Trick) -> list[tuple[str, str, Card]]:
        names = names_around(self.own)
        return [(self._side(hand), names[hand], card) for hand, card in trick.by_seat.items()]

    def _chair(self, hand: HandIndex) -> Chair:
        view, turn = self.view, (hand - self.view.forehand) % len(HANDS)
        label: object = wording.BIDS[view.bids[turn]] if turn < len(view.bids) else ""
        if view.contract and hand == view.declarer:
            label = wording.CONTRACTS[view.contract]
        held = HAND_SIZE - len(view.tricks) - (hand in view.trick.by_seat)
        held += TALON_SIZE * (view.phase is Phase.BURYING and hand == view.declarer)
        taken = [trick for trick in view.tricks if trick.winner == hand]
        buried = view.buried if hand == self.own else ()
        return Chair(
            self._side(hand),
            names_around(self.own)[hand],
            label,
            hand == view.declarer,
            hand == view.turn,
            range(held),
            len(taken),
            card_points(buried) + sum(card_points(trick.cards) for trick in taken),
        )


@dataclass(frozen=True)
class Ending:
    outcome: Outcome
    own: HandIndex

    @property
    def score(self) -> int:
        return self.outcome.scores[TableSeat(self.own)]

    @property
    def headline(self) -> str:
        if not self.score:
            return str(wording.CONTRACTS[self.outcome.contract])
        return _("You win") if self.score > 0 else _("You lose")

    @property
    def details(self) -> list[object]:
        """The contract, and how it went."""
        points = self.outcome.declarer_points
        split = "" if points is None else f"{points} : {TOTAL_POINTS - points}"
        words = (
            wording.CONTRACTS[self.outcome.contract],
            split,
            wording.MARGINS[self.outcome.margin],
        )
        return [word for word in words if word and self.score]
