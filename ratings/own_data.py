"""The sessions and the rating in a player's own data."""

from typing import Any

from django.db.models import F
from django.urls import reverse

from accounts.models import User
from ratings import ledger
from ratings.formula import UNIT
from ratings.models import RoleRecord


def collect(user: User) -> dict[str, Any]:
    results = user.results.order_by("session").values(
        "session",
        "seat",
        "deals",
        "points",
        "departure",
        "unrated",
        "ended_at",
        started_at=F("session__started_at"),
        rules=F("session__rules"),
    )
    entries = user.ledger.order_by("pk").values("at", "cause", "amount", "balance", "session")
    roles = RoleRecord.objects.filter(user=user).values()
    return {
        "rating": ledger.rating_of(user.pk).value / UNIT,
        "rating_changes": [
            {**entry, "amount": entry["amount"] / UNIT, "balance": entry["balance"] / UNIT}
            for entry in entries
        ],
        "sessions": [
            {**result, "record": reverse("ratings:record", args=[result["session"]])}
            for result in results
        ],
        "results_by_role": list(roles),
    }


def forget(user: User) -> None:
    """Nothing: the ledger and the sessions stay, under the anonymous name."""
