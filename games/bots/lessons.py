"""Which of a player's decisions in a finished deal are worth a second look."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from games.bots.decisions import decisions
from games.bots.judgement import Choice, Judgement, judge
from games.bots.reasons import Reason, explain
from games.engine import Deal, Phase, SeatView, seat_view
from games.engine.pules import Pules
from games.engine.seats import HandIndex

ROUNDS = 6
# A mistake costs so many game points, and so many standard errors.
LEAST_COST, ERRORS = 0.6, 3
# A choice this close to the best was sound, whatever came of it.
SOUND_COST = 0.2
MOST_MOMENTS = 3
# A hint is waited for.
HINT_ROUNDS = 3


@dataclass(frozen=True)
class Decision:
    view: SeatView
    choice: Choice
    # The cards played before it.
    step: int


@dataclass(frozen=True)
class Moment:
    decision: Decision
    # None for bad luck: the choice was sound, and lost only as the hidden cards happened to lie.
    better: Choice | None = None
    cost: float = 0
    reason: Reason | None = None


def own_decisions(deal: Deal, hand: HandIndex, pules: Pules | None = None) -> list[Decision]:
    return [
        Decision(seat_view(before, hand, pules), choice, len(before.plays))
        for before, choice in decisions(deal)
        if before.turn == hand
    ]


def judge_for_review(view: SeatView) -> Judgement:
    """Seeded by the view, so that a review reads the same every time."""
    return judge(view, repr(view), ROUNDS)


def is_mistake(judgement: Judgement, choice: Choice) -> bool:
    return judgement.cost(choice) >= max(LEAST_COST, ERRORS * judgement.of(choice).error)


def moments(
    judged: Sequence[tuple[Decision, Judgement]], turning_steps: Collection[int]
) -> list[Moment]:
    """The costliest mistakes first. `turning_steps` changed the winner with all cards visible."""
    mistakes, unlucky = [], []
    for decision, judgement in judged:
        view, choice, better = decision.view, decision.choice, judgement.best.choice
        cost = judgement.cost(choice)
        if is_mistake(judgement, choice):
            mistakes.append(
                Moment(decision, better, cost, explain(view, judgement, better, choice))
            )
        elif view.phase is Phase.PLAYING and decision.step in turning_steps and cost <= SOUND_COST:
            unlucky.append(Moment(decision))
    return [*sorted(mistakes, key=lambda moment: -moment.cost), *unlucky][:MOST_MOMENTS]


def reason_for_hint(view: SeatView, choice: Choice) -> Reason | None:
    """Why it beats a choice that is clearly worse. A hint names none, so no figure of one may."""
    judgement = judge(view, repr(view), HINT_ROUNDS)
    worth = judgement.of(choice).worth
    worse = (a for a in judgement.appraisals if worth - a.worth > max(SOUND_COST, ERRORS * a.error))
    reasons = (explain(view, judgement, choice, each.choice) for each in worse)
    return next((reason for reason in reasons if reason and "other" not in reason.figures), None)
