"""The kinds of slip, and when one kind is frequent enough to be called a habit. No Django."""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum, auto

from games.bots.judgement import Choice, Judgement
from games.bots.reasons.motives import CHEAP_CARD, CLEARLY_MORE_TRICKS
from games.engine import Bid, Contract, Phase, SeatView, card_points
from games.engine.cards import TRUMPS, beats

FEWEST_DEALS = 30
# In game points a deal: what even `strong` may lose to one kind, by this judge.
ALLOWANCE = 0.01
ERRORS = 2


class Habit(StrEnum):
    """Slips store these, so a name is never changed or dropped."""

    BIDS_TOO_SELDOM = auto()
    BIDS_TOO_BOLDLY = auto()
    MISSES_ZOLES = auto()
    BURIES_POORLY = auto()
    LEADS_AS_DECLARER = auto()
    LEADS_AS_DEFENDER = auto()
    KEEPS_POINTS = auto()
    GIVES_POINTS_AWAY = auto()
    SPENDS_TRUMPS = auto()
    LETS_TRICKS_GO = auto()
    DUCKS_POORLY = auto()


@dataclass(frozen=True)
class Diagnosis:
    habit: Habit
    times: int
    cost: float


def habit_in(view: SeatView, judgement: Judgement, choice: Choice) -> Habit | None:
    best = judgement.best.choice
    if view.phase is Phase.BIDDING:
        if choice == Bid.PASS:
            return Habit.BIDS_TOO_SELDOM
        is_timid = choice == Bid.PICK and best != Bid.PASS
        return Habit.MISSES_ZOLES if is_timid else Habit.BIDS_TOO_BOLDLY
    if view.phase is Phase.BURYING:
        return Habit.BURIES_POORLY
    if view.contract not in (Contract.LIELAIS, Contract.ZOLE):
        return Habit.DUCKS_POORLY
    declares = view.seat == view.declarer
    if not view.trick.cards:
        return Habit.LEADS_AS_DECLARER if declares else Habit.LEADS_AS_DEFENDER
    more_points = card_points([best]) - card_points([choice])
    share, own_share = judgement.best.takes_trick, judgement.of(choice).takes_trick
    if share >= own_share + CLEARLY_MORE_TRICKS:
        return Habit.LETS_TRICKS_GO
    if not declares and more_points > CHEAP_CARD and share > 1 / 2:
        return Habit.KEEPS_POINTS
    if -more_points > CHEAP_CARD and own_share < 1 / 2:
        return Habit.GIVES_POINTS_AWAY
    return Habit.SPENDS_TRUMPS if choice in TRUMPS and beats(choice, best) else None


def diagnose(slips: Iterable[tuple[Habit, float]], deals: int) -> Diagnosis | None:
    """The costliest kind whose cost is beyond both chance and the allowance."""
    costs = defaultdict(list)
    for habit, cost in slips:
        costs[habit].append(cost)
    # Slips come by chance, so the standard error of their sum is the root of their squares' sum.
    sure = [
        Diagnosis(habit, len(each), sum(each))
        for habit, each in costs.items()
        if sum(each) - ERRORS * math.hypot(*each) > ALLOWANCE * deals
    ]
    return max(sure, key=lambda each: each.cost, default=None) if deals >= FEWEST_DEALS else None
