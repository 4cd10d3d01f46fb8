"""What a player's decisions in one deal cost. No Django."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import TypeAlias

from games.bots.judgement import Judgement
from games.bots.lessons import CONCESSION, ROUNDS, SOUND_COST, Decision, is_mistake, moments
from games.engine import Phase, SeatView
from training.insights.habits import Habit, habit_in
from training.puzzles.explaining import odds_of
from training.puzzles.finder import Solution

# Judges a view in so many rounds.
Judge: TypeAlias = Callable[[SeatView, int], Judgement]

# Most choices are plainly sound. Only the rest are judged as a review would.
GLANCE_ROUNDS, PLAINLY_SOUND = 2, 0.15
# A slip is beyond the judge's noise: so many game points, and so many standard errors.
LEAST_SLIP, ERRORS = 0.25, 2.5


class Part(StrEnum):
    BIDDING = auto()
    BURYING = auto()
    DECLARING = auto()
    DEFENDING = auto()
    # Galds and rondo.
    DUCKING = auto()


@dataclass(frozen=True)
class Lapse:
    decision: Decision
    cost: float
    habit: Habit | None
    # As a review would call it.
    is_mistake: bool
    solution: Solution


@dataclass(frozen=True)
class Weighed:
    # The game points that the best play would bring on average, from the first decision on.
    prospects: float | None
    losses: dict[Part, float]
    lapses: list[Lapse]


def part_of(view: SeatView) -> Part:
    if view.phase is not Phase.PLAYING:
        return Part.BIDDING if view.phase is Phase.BIDDING else Part.BURYING
    if view.declarer is None:
        return Part.DUCKING
    return Part.DECLARING if view.seat == view.declarer else Part.DEFENDING


def weigh(decisions: Iterable[Decision], judge: Judge) -> Weighed:
    prospects, losses, lapses = None, dict.fromkeys(Part, 0.0), []
    for decision in decisions:
        view, choice = decision.view, decision.choice
        judgement = judge(view, GLANCE_ROUNDS)
        if choice == CONCESSION:
            losses[Part.DECLARING] += sum(m.cost for m in moments([(decision, judgement)], {}))
        elif judgement.cost(choice) > PLAINLY_SOUND:
            judgement = judge(view, ROUNDS)
            losses[part_of(view)] += judgement.cost(choice)
            if judgement.cost(choice) >= max(LEAST_SLIP, ERRORS * judgement.of(choice).error):
                lapses.append(_lapse(decision, judgement))
        prospects = judgement.best.worth if prospects is None else prospects
    return Weighed(prospects, losses, lapses)


def _lapse(decision: Decision, judgement: Judgement) -> Lapse:
    choice, worths = decision.choice, {a.choice: round(a.worth, 2) for a in judgement.appraisals}
    answers = tuple(each for each in worths if judgement.cost(each) <= SOUND_COST)
    return Lapse(
        decision,
        judgement.cost(choice),
        habit_in(decision.view, judgement, choice),
        is_mistake(judgement, choice),
        Solution(answers=answers, worths=worths, tempting=choice, odds=odds_of(judgement)),
    )
