"""A player's results in each role, for all time or lately, and the site's beside them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Sum
from django.utils import timezone

from games.engine import Contract
from games.engine.rules import Margin
from games.models import DealRecord
from ratings.models import DealRole, RoleRecord

# In days.
PERIODS = (30, 7)
# Fewer deals of others say nothing.
FEWEST_DEALS = 50
_SUMMED = ("deals", "won", "points")


@dataclass(frozen=True)
class Average:
    won_percent: int
    points_in_as_many: int


def records(user_id: int, *, solo: bool, days: int | None = None) -> list[RoleRecord]:
    stored = RoleRecord.objects.filter(user=user_id, solo=solo)
    found = _lately(user_id, solo, days) if days else list(stored)
    return sorted(found, key=lambda record: DealRole.values.index(record.role))


def averages(user_id: int, shown: list[RoleRecord], *, solo: bool) -> list[Average | None]:
    """Of everyone else, over all time."""
    others = RoleRecord.objects.filter(solo=solo).exclude(user=user_id)
    rows = others.values_list("role").annotate(*map(Sum, _SUMMED))
    sums = {role: rest for role, *rest in rows}

    def average(record: RoleRecord) -> Average | None:
        deals, won, points = sums.get(record.role, (0, 0, 0))
        if deals < FEWEST_DEALS:
            return None
        return Average(round(100 * won / deals), round(record.deals * points / deals))

    return [average(record) for record in shown]


def _lately(user_id: int, solo: bool, days: int) -> list[RoleRecord]:
    since = timezone.now() - timedelta(days=days)
    deals = DealRecord.objects.filter(
        session__results__user=user_id, session__results__solo=solo, finished_at__gte=since
    )
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for seat, dealer, contract, declarer, won, margin, scores in deals.values_list(
        "session__results__seat", "sitting_out", "contract", "declarer", "won", "margin", "scores"
    ):
        if contract == Contract.PASSED:
            continue
        role = contract if declarer in (None, seat) else DealRole.DEFENDER
        has_won = scores[seat] > 0 if declarer is None else won == (declarer == seat)
        own = counts[DealRole.DEALER if seat == dealer else role]
        own.update(deals=1, won=has_won, points=scores[seat])
        if margin != Margin.PLAIN:
            own[f"{margin}_{'won' if has_won else 'lost'}"] += 1
    return [RoleRecord(role=role, **own) for role, own in counts.items()]
