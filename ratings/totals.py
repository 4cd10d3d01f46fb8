"""Running totals, so that no page has to add up a player's or the site's whole history."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db.models import F

from games.engine.scoring import Margin
from games.engine.tally import DealResult
from ratings.models import PeriodScore, Result, Role, RoleRecord
from ratings.periods import Period


def count_deal(result: Result, deal: DealResult) -> None:
    outcome = deal.outcome
    defended = outcome.declarer not in (None, result.seat)
    role = Role.DEFENDER if defended else Role(outcome.contract)
    won = outcome.scores[result.seat] > 0
    counts = {"deals": 1, "won": int(won), "points": deal.scores[result.seat]}
    if outcome.margin is not Margin.PLAIN:
        counts[f"{outcome.margin}_{'won' if won else 'lost'}"] = 1
    _add(RoleRecord, {"user_id": result.user_id, "solo": result.solo, "role": role}, counts)


def count_session(result: Result, ended_at: datetime) -> None:
    for period in Period:
        key = {"user_id": result.user_id, "period": period, "first_day": period.first_day(ended_at)}
        _add(PeriodScore, key, {"points": result.points, "deals": result.deals})


def _add(
    model: type[PeriodScore | RoleRecord], key: Mapping[str, Any], counts: Mapping[str, int]
) -> None:
    """The caller holds the player's lock, so nobody else can be creating the row."""
    sums = {name: F(name) + count for name, count in counts.items()}
    if not model.objects.filter(**key).update(**sums):
        model.objects.create(**key, **counts)
