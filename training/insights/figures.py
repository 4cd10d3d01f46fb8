"""What a member's own page shows. All is in game points, over the weeks shown."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import Avg, Count, DateField, QuerySet, Sum
from django.db.models.functions import TruncWeek
from django.utils import timezone

from accounts.models import User
from games.bots import Level
from ratings import formula, ledger
from ratings.models import Rating
from training.insights.habits import FEWEST_DEALS, Diagnosis, Habit, diagnose
from training.insights.judging import first_day_shown
from training.insights.weighing import Part
from training.models import JudgedDeal, Learner, Slip

LIKE_RATING = 100 * formula.UNIT
# So that the mean tells nothing of any one of them.
FEWEST_PEERS = 5
# What each level loses a deal, by `Part`. From `python -m benchmarks.insights`.
LEVELS = {
    Level.EASY: (0.07, 0.02, 1.04, 0.66, 0.06),
    Level.BASIC: (0.07, 0.02, 0.39, 0.26, 0.05),
    Level.STRONG: (0.01, 0.01, 0.03, 0.02, 0.00),
}


@dataclass(frozen=True)
class Losses:
    """A deal, on average."""

    by_part: tuple[float, ...]
    deals: int = 0

    @property
    def total(self) -> float:
        return sum(self.by_part)


@dataclass(frozen=True)
class Luck:
    """The three add up to the score, as they are shown."""

    score: int
    cards: int
    choices: int

    @property
    def rest(self) -> int:
        return self.score - self.cards - self.choices


def shown(user: User) -> QuerySet[JudgedDeal]:
    return user.judged_deals.filter(played_at__gte=first_day_shown())


def overall(user: User) -> tuple[Losses, Luck] | None:
    sums = shown(user).aggregate(scored=Sum("score"), dealt=Sum("prospects"), **_means())
    if not sums["deals"]:
        return None
    losses = _losses(sums)
    return losses, Luck(sums["scored"], round(sums["dealt"]), -round(losses.total * losses.deals))


def by_week(user: User) -> list[tuple[date, Losses]]:
    """By their Mondays, the latest first."""
    weeks = shown(user).values(monday=TruncWeek("played_at", output_field=DateField()))
    return [(row["monday"], _losses(row)) for row in weeks.annotate(**_means()).order_by("-monday")]


def peers(user: User) -> Losses | None:
    """The mean of other learners of like rating, or None while they are too few."""
    own = ledger.rating_of(user.pk).value
    alike = Rating.objects.filter(value__range=(own - LIKE_RATING, own + LIKE_RATING), deals__gt=0)
    others = Learner.objects.filter(user__in=alike.values("user")).exclude(user=user)
    judged = JudgedDeal.objects.filter(
        user__in=others.values("user"), played_at__gte=first_day_shown()
    )
    by_user = map(_losses, judged.values("user").annotate(**_means()))
    each = [losses.by_part for losses in by_user if losses.deals >= FEWEST_DEALS]
    if len(each) < FEWEST_PEERS:
        return None
    return Losses(tuple(sum(part) / len(each) for part in zip(*each, strict=True)))


def habit_to_mend(user: User, deals: int) -> Diagnosis | None:
    slips = Slip.objects.filter(judged__in=shown(user)).exclude(habit="")
    return diagnose(((Habit(h), cost) for h, cost in slips.values_list("habit", "cost")), deals)


def unsolved(user: User) -> QuerySet[Slip]:
    """Their mistakes as puzzles, the costliest first."""
    own = Slip.objects.filter(judged__user=user, is_mistake=True, is_solved=False)
    return own.order_by("-cost", "pk")


def due(user: User) -> QuerySet[Slip]:
    return unsolved(user).filter(due_at__lte=timezone.now())


def _means() -> dict[str, Any]:
    return {"deals": Count("pk"), **{f"mean_{part}": Avg(part.value) for part in Part}}


def _losses(row: Any) -> Losses:
    return Losses(tuple(row[f"mean_{part}"] for part in Part), row["deals"])
