"""What each choice of a decision is worth, judged on nothing but what the player could know."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeAlias

from games.engine import Action, Move, Phase
from games.engine.cards import by_strength

# A whole decision: a bid ("pick"), a card ("QC"), or the cards to bury, strongest first ("TS KH").
Choice: TypeAlias = str

_ACTIONS = {Phase.BIDDING: Action.BID, Phase.BURYING: Action.BURY, Phase.PLAYING: Action.PLAY}


@dataclass(frozen=True)
class Appraisal:
    choice: Choice
    # Expected game points: by playouts, and by the solver. Their errors differ. For a bid, in
    # galds and in a rondo, which the solver does not judge, they are the same.
    played: float
    solved: float
    # The standard error of its gap to the best choice.
    error: float
    # Shares of the layouts. "Heavily" is with jaņi or bezstiķis.
    wins: float
    wins_heavily: float
    loses_heavily: float
    # Those in which the trick in progress goes to the player's side. 0 for a bid or a burial.
    takes_trick: float

    @property
    def worth(self) -> float:
        return (self.played + self.solved) / 2


@dataclass(frozen=True)
class Judgement:
    # Every legal choice, the best first.
    appraisals: tuple[Appraisal, ...]

    @property
    def best(self) -> Appraisal:
        return self.appraisals[0]

    def of(self, choice: Choice) -> Appraisal:
        return {each.choice: each for each in self.appraisals}[choice]

    def cost(self, choice: Choice) -> float:
        """The game points that a choice gives up."""
        return self.best.worth - self.of(choice).worth


def choice_of(moves: Iterable[Move]) -> Choice:
    values = [move.value for move in moves]
    return " ".join(by_strength(values) if len(values) > 1 else values)


def moves_of(choice: Choice, phase: Phase) -> tuple[Move, ...]:
    return tuple(Move(_ACTIONS[phase], value) for value in choice.split())
