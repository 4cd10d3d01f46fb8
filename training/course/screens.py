"""Takes a learner through a lesson. A screen follows from the choices so far, so none is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from games.board.by_request import names_around
from games.bots.decisions import after_choice
from games.bots.judgement import Choice
from games.engine import DECK, Bid, Deal, Phase, card_points
from games.engine.cards import Cards, by_strength
from games.engine.rules import TALON_SIZE
from games.glossary import Word
from training.course import answers, first_lessons, later_lessons
from training.course.script import (
    OWN,
    Ask,
    Attempt,
    Lesson,
    Position,
    Reply,
    Tell,
    Text,
    own_points,
    words_taught,
)

COURSE = (*first_lessons.LESSONS, *later_lessons.LESSONS)
# After so many, the learner can play a deal.
BASICS = len(first_lessons.LESSONS)

# A bid is not offered before it has been taught.
_WORD_OF_BID = {Bid.ZOLE: Word.ZOLE, Bid.MAZA_ZOLE: Word.MAZA_ZOLE}
_NO_POSITION = Position(" ".join(DECK))
# It ends each step's part of `Screen.trail`.
_STOP = "."


@dataclass(frozen=True)
class Screen:
    # The lesson's, from 1.
    number: int
    # Which of its steps this is.
    at: int
    position: Position
    deal: Deal
    # While the opponents move, the last text stays.
    text: Text = ""
    # The right choices that led here.
    trail: str = ""
    follows_success: bool = False
    # The first of two cards to bury.
    held: Cards = ()
    # A wrong choice, or a card that the rules forbid, which `text` answers.
    wrong: Choice = ""
    forbidden: Choice = ""

    @classmethod
    def first(cls, number: int) -> Self:
        return cls(number, -1, _NO_POSITION, _NO_POSITION.deal)._next()

    @classmethod
    def resume(cls, number: int, trail: str) -> Self:
        """As far along a trail as it is right."""
        screen = cls.first(number)
        for choice in trail.split(_STOP)[:-1]:
            following = screen.after(choice.split())
            if following.at == screen.at:
                break
            screen = following
        return screen

    @property
    def lesson(self) -> Lesson:
        return COURSE[self.number - 1]

    @property
    def step(self) -> Tell | Ask | Reply:
        step = self.lesson.steps[self.at]
        assert not isinstance(step, Position)
        return step

    @property
    def is_last(self) -> bool:
        return self.at == len(self.lesson.steps) - 1

    @property
    def asks(self) -> bool:
        return isinstance(self.step, Ask) and not self.wrong

    @property
    def known(self) -> set[Word]:
        """The words that the course has taught up to here."""
        earlier = (word for lesson in COURSE[: self.number - 1] for word in lesson.words)
        return {*earlier, *words_taught(self.lesson.steps[: self.at + 1])}

    @property
    def bids(self) -> tuple[Bid, ...]:
        untaught = {bid for bid, word in _WORD_OF_BID.items() if word not in self.known}
        allowed = self.deal.rule_set.bids_after(self.deal.bids)
        return tuple(bid for bid in allowed if bid not in untaught)

    @property
    def shown(self) -> Deal:
        """A wrong card is played, so that the learner sees what it does."""
        if self.wrong and self.deal.phase is Phase.PLAYING:
            return after_choice(self.deal, self.wrong)
        return replace(self.deal, buried=self.held) if self.held else self.deal

    @property
    def said(self) -> str:
        _, left, right = names_around(OWN)
        points, trick = own_points(self.shown), self.deal.trick
        return str(self.text) % {
            "left": left,
            "right": right,
            "points": points,
            "taken": points - card_points(self.deal.buried),
            "card": self.wrong or self.forbidden,
            "led": trick.cards[0] if trick.cards else "",
            "best": trick.by_seat[trick.winner] if trick.cards else "",
        }

    def after(self, values: Sequence[str]) -> Self:
        """What a request leads to. Anything that is no choice leaves a question as it is."""
        step = self.step
        if isinstance(step, Reply):
            return replace(self, deal=after_choice(self.deal, step.choice))._next()
        if isinstance(step, Tell):
            return self if self.is_last else self._next()
        if self.deal.phase is Phase.BIDDING:
            is_offered = len(values) == 1 and values[0] in self.bids
            return self._judge(step, values[0]) if is_offered else self
        if not values or not set(values) <= set(self.deal.hand(OWN)):
            return self
        cards = by_strength(set(values))
        if self.deal.phase is Phase.BURYING:
            if len(cards) == TALON_SIZE:
                return self._judge(step, " ".join(cards))
            return replace(self, held=cards[:1])
        if cards[0] in (move.value for move in self.deal.legal_moves()):
            return self._judge(step, cards[0])
        why_not = answers.why_not(cards[0], self.deal.trick.cards[0])
        return replace(self, forbidden=cards[0], text=why_not)

    def _judge(self, ask: Ask, choice: Choice) -> Self:
        attempt = Attempt(self.deal, choice, self.position.goal)
        if choice in ask.right:
            return replace(self, deal=attempt.after)._next(choice)
        answer = next(answer for answer in ask.answers if answer.is_true(attempt))
        return replace(self, wrong=choice, text=answer.text)

    def _next(self, choice: Choice = "") -> Self:
        trail = f"{self.trail}{choice}{_STOP}" if self.at >= 0 else ""
        screen = replace(self, at=self.at + 1, trail=trail, follows_success=bool(choice))
        while isinstance(step := self.lesson.steps[screen.at], Position):
            screen = replace(screen, at=screen.at + 1, position=step, deal=step.deal)
        return screen if isinstance(step, Reply) else replace(screen, text=step.text)
