"""What a lesson is made of. Its steps are taken in order, and the learner holds the first hand."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from django.utils.functional import Promise

from games.board.counter import own_sides_points
from games.bots.decisions import after_choice, after_choices
from games.bots.judgement import Choice
from games.engine import Deal, Rules, card_points, deal_from, seat_view
from games.engine.cards import TRUMPS, Card, Cards
from games.engine.pules import Pules
from games.engine.scoring import WINNING_POINTS
from games.engine.seats import HandIndex
from games.glossary import Word

OWN = HandIndex(0)

# "*word*" is a word that is being taught, and "[AH]" a card. `Screen.said` fills in the blanks.
Text: TypeAlias = str | Promise


@dataclass(frozen=True)
class Position:
    """Lays a deal on the table. It is no screen of its own."""

    # The learner's cards, the left and the right player's, and the talon, parted by "|".
    cards: str
    forehand: int = 0
    # The bids, the buried cards and the cards played so far.
    made: str = ""
    rules: Rules = Rules.PM
    pules: Pules = Pules()
    # The card points that the learner's side is after.
    goal: int = WINNING_POINTS

    @cached_property
    def deal(self) -> Deal:
        dealt = deal_from(self.cards.replace("|", " ").split(), self.rules, self.forehand)
        return after_choices(dealt, self.made.split())


@dataclass(frozen=True)
class Row:
    """Cards to look at, with a caption for each or one for all."""

    cards: str
    captions: tuple[Text, ...] = ()
    caption: Text = ""
    # Each card beats the next.
    is_ranked: bool = False

    @property
    def pictures(self) -> list[tuple[Card, Text]]:
        cards = self.cards.split()
        return list(zip(cards, self.captions or ("",) * len(cards), strict=True))


@dataclass(frozen=True)
class Tell:
    """Waits to be read. A figure takes the table's place meanwhile."""

    text: Text
    teaches: tuple[Word, ...] = ()
    figure: tuple[Row, ...] = ()


@dataclass(frozen=True)
class Attempt:
    """A legal choice of the learner's, and what can be said of it."""

    before: Deal
    choice: Choice
    goal: int

    @property
    def after(self) -> Deal:
        return after_choice(self.before, self.choice)

    @property
    def best(self) -> Card:
        """What held the trick before it. Empty on lead."""
        trick = self.before.trick
        return trick.by_seat[trick.winner] if trick.cards else ""

    @property
    def takes(self) -> bool:
        """Whether the card holds the trick, so far or for good."""
        after = self.after
        return (after.trick if after.trick.cards else after.tricks[-1]).winner == OWN

    @property
    def trumps(self) -> int:
        return sum(card in TRUMPS for card in self.before.hand(OWN))

    @property
    def unseen(self) -> Cards:
        """The opponents' cards, which a lielais can work out."""
        return (*self.before.hand(HandIndex(1)), *self.before.hand(HandIndex(2)))

    @property
    def others(self) -> list[Card]:
        """The other cards that were legal."""
        return [move.value for move in self.before.legal_moves() if move.value != self.choice]

    @property
    def worth(self) -> int:
        return card_points([self.choice])


@dataclass(frozen=True)
class Answer:
    """What is said to a wrong choice, but only to one of which it is true."""

    text: Text
    is_true: Callable[[Attempt], bool]


@dataclass(frozen=True)
class Ask:
    """Waits for a right choice. A wrong one gets the first answer that is true of it."""

    text: Text
    right: tuple[Choice, ...]
    answers: tuple[Answer, ...] = ()
    teaches: tuple[Word, ...] = ()


@dataclass(frozen=True)
class Reply:
    """An opponent's move."""

    choice: Choice


Step: TypeAlias = Position | Tell | Ask | Reply


@dataclass(frozen=True)
class Lesson:
    # Progress is stored under it, so it never changes.
    key: str
    title: Text
    # The card that stands for it in the list.
    picture: Card
    steps: tuple[Step, ...]

    @property
    def words(self) -> list[Word]:
        return words_taught(self.steps)


def words_taught(steps: tuple[Step, ...]) -> list[Word]:
    return [word for step in steps if isinstance(step, Tell | Ask) for word in step.teaches]


def replies(choices: str) -> tuple[Reply, ...]:
    return tuple(map(Reply, choices.split()))


def own_points(deal: Deal) -> int:
    """The card points of the learner's side."""
    return own_sides_points(seat_view(deal, OWN))
