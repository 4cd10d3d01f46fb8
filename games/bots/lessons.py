"""Which of a player's decisions in a finished deal are worth a second look."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from games.bots.decisions import choices_made, decisions
from games.bots.judge import judge
from games.bots.judgement import Choice, Judgement
from games.bots.payoffs import GRADES, payoff_table
from games.bots.position import CONTRACTS
from games.bots.reasons import Reason, bare_figures, explain, percent
from games.engine import Action, Deal, Phase, SeatView, seat_view
from games.engine.cards import Card
from games.engine.pules import Pules
from games.engine.rules import Margin
from games.engine.scoring import score_tricks
from games.engine.seats import HandIndex

ROUNDS = 6
# A mistake costs so many game points, and so many standard errors.
LEAST_COST, ERRORS = 0.6, 3
# A choice this close to the best was sound, whatever came of it.
SOUND_COST = 0.2
MOST_MOMENTS = 3
# A hint is waited for.
HINT_ROUNDS = 3
# A clean deal that was lost from so good a position was bad luck.
GOOD_CHANCE = 0.65

CONCESSION: Choice = Action.CONCEDE.value
# Its score is exact, so the judge's errors do not cancel out as they do between two cards.
LEAST_CONCESSION_COST = 1.0


@dataclass(frozen=True)
class Decision:
    view: SeatView
    choice: Choice
    # The cards played before it.
    step: int
    # The choices made before it, of which a burial is one.
    made: int

    @property
    def trick(self) -> int:
        return len(self.view.tricks) + 1

    @property
    def move_numbers(self) -> range:
        """As in the deal's log, where a burial is a move for each card."""
        first = len(self.view.bids) + len(self.view.buried) + self.step + 1
        return range(first, first + len(self.choice.split()))


@dataclass(frozen=True)
class Moment:
    decision: Decision
    # None for bad luck: the choice was sound, and lost only as the hidden cards happened to lie.
    better: Choice | None = None
    cost: float = 0
    reason: Reason | None = None
    # For bad luck, the card that would have held as they did lie.
    rescue: Card | None = None


def own_decisions(deal: Deal, hand: HandIndex, pules: Pules | None = None) -> list[Decision]:
    """A concession is among them if it was made in turn, as only then can playing on be judged."""
    made = list(decisions(deal))
    if deal.conceded and hand == deal.declarer:
        made.append((replace(deal, conceded=False), CONCESSION))
    return [
        Decision(
            seat_view(before, hand, pules), choice, len(before.plays), len(choices_made(before))
        )
        for before, choice in made
        if before.turn == hand
    ]


def judge_for_review(view: SeatView, rounds: int = ROUNDS) -> Judgement:
    """Seeded by the view, so that a review reads the same every time."""
    return judge(view, repr(view), rounds)


def is_mistake(judgement: Judgement, choice: Choice) -> bool:
    return judgement.cost(choice) >= max(LEAST_COST, ERRORS * judgement.of(choice).error)


def moments(
    judged: Sequence[tuple[Decision, Judgement]], rescues: Mapping[int, Card]
) -> list[Moment]:
    """The costliest mistakes first. `rescues` has, for each step that gave the deal away with all
    cards visible, a card that would not have."""
    mistakes, unlucky = [], []
    for decision, judgement in judged:
        view, choice, better = decision.view, decision.choice, judgement.best.choice
        rescue = rescues.get(decision.step) if view.phase is Phase.PLAYING else None
        if choice == CONCESSION:
            mistakes += _early_concession(decision, judgement)
        elif is_mistake(judgement, choice):
            reason = explain(view, judgement, better, choice)
            mistakes.append(Moment(decision, better, judgement.cost(choice), reason))
        elif rescue and judgement.cost(choice) <= SOUND_COST:
            unlucky.append(Moment(decision, rescue=rescue))
    return [*sorted(mistakes, key=lambda moment: -moment.cost), *unlucky][:MOST_MOMENTS]


def _early_concession(decision: Decision, judgement: Judgement) -> list[Moment]:
    view, best = decision.view, judgement.best
    assert view.contract is not None
    assert view.declarer is not None
    result = score_tricks(
        view.rule_set, view.lineup, view.contract, view.declarer, view.tricks, view.buried, True
    )
    payoffs = payoff_table(view, view.declarer)[CONTRACTS.index(view.contract)][view.declarer]
    cost = best.worth - payoffs[GRADES.index((result.won, result.margin))]
    if cost < LEAST_CONCESSION_COST:
        return []
    heavily = result.margin is not Margin.PLAIN
    thrown_in = replace(
        best,
        wins=result.won,
        wins_heavily=result.won and heavily,
        loses_heavily=heavily and not result.won,
    )
    return [Moment(decision, best.choice, cost, next(bare_figures(best, thrown_in), None))]


def good_chance(judged: Sequence[tuple[Decision, Judgement]]) -> int | None:
    """The percent chance of winning at the player's first choice of a card, if it was a good one.

    Not at the bid, whose worth still holds the luck of the talon and of the others' bids.
    """
    cards = [judgement for each, judgement in judged if each.view.phase is Phase.PLAYING]
    return percent(cards[0].best.wins) if cards and cards[0].best.wins >= GOOD_CHANCE else None


def reason_for_hint(view: SeatView, choice: Choice) -> Reason | None:
    """Why it beats a choice that is clearly worse. A hint names none, so no figure of one may."""
    judgement = judge(view, repr(view), HINT_ROUNDS)
    worth = judgement.of(choice).worth
    worse = (a for a in judgement.appraisals if worth - a.worth > max(SOUND_COST, ERRORS * a.error))
    reasons = (explain(view, judgement, choice, each.choice) for each in worse)
    return next((reason for reason in reasons if reason and "other" not in reason.figures), None)
