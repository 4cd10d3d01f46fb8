"""Compares what is stored of a player with what the sessions and decisions give."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum

from accounts.models import User
from ratings import ledger
from ratings.formula import START, UNIT
from ratings.ledger.from_history import Rebuilt, rebuild
from ratings.models import Cause, Entry, PeriodScore, Rating, Result


def rated_accounts() -> QuerySet[User]:
    traces = Q()
    for model in (Rating, Result, Entry):
        traces |= Q(Exists(model.objects.filter(user=OuterRef("pk"))))
    return User.objects.filter(traces).order_by("pk")


def recalculate(user_id: int, *, repair: bool) -> list[str]:
    """Describe each difference, and with `repair` put it right."""
    # The first look takes no lock, so that play goes on. What it finds may only be a session
    # that was settled between two reads, so the second look decides.
    if not _differences(ledger.rating_of(user_id), rebuild(user_id)):
        return []
    with transaction.atomic():
        rating, rebuilt = ledger.lock([user_id])[user_id], rebuild(user_id)
        differences = _differences(rating, rebuilt)
        if repair:
            rating.value = _ledger_total(user_id)
            rating.save(update_fields=["value"])
            if rating.value != rebuilt.value:
                ledger.post(rating, rebuilt.value - rating.value, Cause.CORRECTION)
            rebuilt.save_totals(rating)
        else:
            transaction.set_rollback(True)
    return differences


def _ledger_total(user_id: int) -> int:
    total: int = Entry.objects.filter(user=user_id).aggregate(sum=Sum("amount", default=0))["sum"]
    return START + total


def _differences(rating: Rating, rebuilt: Rebuilt) -> list[str]:
    pairs = {
        "the rating": (rating.value / UNIT, rebuilt.value / UNIT),
        "the ledger's total": (_ledger_total(rating.pk) / UNIT, rebuilt.value / UNIT),
        "the count of rated deals": (rating.deals, rebuilt.deals),
        "the last rated session": (rating.played_at, rebuilt.played_at),
        "the annulment mark": (rating.was_annulled, rebuilt.was_annulled),
    }
    found = [f"{what} is {now}, not {due}" for what, (now, due) in pairs.items() if now != due]
    scores = PeriodScore.objects.filter(user=rating.pk)
    if {(s.period, s.first_day): (s.points, s.deals) for s in scores} != rebuilt.scores:
        found.append("the points by day, week and month differ from the sessions")
    return found
