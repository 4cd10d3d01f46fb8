"""How everyone played one deal, and where each parted from the viewer. No Django."""

from collections.abc import Iterable
from dataclasses import dataclass

from games.bots.decisions import after_choices, choices_made
from games.bots.judgement import Choice
from games.engine import Deal, Phase, card_points
from games.engine.cards import Card
from games.engine.seats import HANDS
from training.sets.dealing import OWN_HAND, own_score


@dataclass(frozen=True)
class Parting:
    """The opponents answer everyone alike, so it is always a choice of the player's."""

    phase: Phase
    trick: int
    choice: Choice
    instead_of: Choice


@dataclass(frozen=True)
class Cell:
    # Each with whether the player held it, in the order of play.
    cards: list[tuple[Card, bool]]
    points: int
    is_taken: bool
    is_parting: bool


@dataclass(frozen=True)
class Line:
    """One way through the deal, with all who went it."""

    names: list[str]
    deal: Deal
    parting: Parting | None

    @property
    def score(self) -> int:
        return own_score(self.deal)

    @property
    def bid(self) -> Choice:
        turn = (OWN_HAND - self.deal.forehand) % len(HANDS)
        return self.deal.bids[turn].value if turn < len(self.deal.bids) else ""

    @property
    def buried(self) -> Choice:
        return " ".join(self.deal.buried)

    @property
    def cells(self) -> list[Cell]:
        parted = self.parting.trick if self.parting and self.parting.phase is Phase.PLAYING else 0
        return [
            Cell(
                [(card, hand == OWN_HAND) for hand, card in trick.by_seat.items()],
                card_points(trick.cards),
                is_taken=trick.winner == OWN_HAND,
                is_parting=number == parted,
            )
            for number, trick in enumerate(self.deal.tricks, start=1)
        ]


def lines(own: Deal, own_name: str, others: Iterable[tuple[str, Deal]]) -> list[Line]:
    """The viewer's first, and then the best first."""
    names: dict[Deal, list[str]] = {own: [own_name]}
    for name, deal in others:
        names.setdefault(deal, []).append(name)
    first, *rest = (Line(who, deal, parting(own, deal)) for deal, who in names.items())
    return [first, *sorted(rest, key=lambda line: -line.score)]


def parting(own: Deal, other: Deal) -> Parting | None:
    mine, theirs = choices_made(own), choices_made(other)
    for made, (my_choice, their_choice) in enumerate(zip(mine, theirs, strict=False)):
        if my_choice != their_choice:
            before = after_choices(own.as_dealt, mine[:made])
            return Parting(before.phase, len(before.tricks) + 1, their_choice, my_choice)
    return None
