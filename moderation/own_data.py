"""A player's own moderation data. It never names who reported them or who decided."""

from typing import Any

from django.db.models import QuerySet

from accounts.models import User
from moderation.models import Action, Appeal, Evidence, Examination, Notice, Quote, Strike, Trace


def collect(user: User) -> dict[str, Any]:
    decisions = Action.objects.filter(subject=user)
    sanctions = decisions.sanctions()
    examined = Examination.objects.filter(deal__session__participants__user=user)
    kept = {
        "sanctions": _rows(sanctions, "id", "at", "measure", "offence", "reason", "until"),
        "answers": _rows(
            decisions.filter(target__in=sanctions), "target", "at", "measure", "reason"
        ),
        "rulings": _rows(
            decisions.exclude(tournament=None, club_ruling=None), "at", "measure", "reason"
        ),
        "appeals": _rows(Appeal.objects.filter(action__subject=user), "action", "at", "text"),
        "reports": _rows(Evidence.objects.filter(reporter=user), "at", "text"),
        "strikes": _rows(Strike.objects.filter(user=user), "at", "deal", "offence"),
        "traces": _rows(Trace.objects.filter(user=user), "kind", "seen_at"),
        "examined_deals": _rows(examined, "deal", "judged_at"),
    }
    return {"moderation": kept}


def forget(user: User) -> None:
    """Their own words go, and their traces once no ban or mute runs. Cases and the log stay."""
    if not (user.is_banned or user.is_muted):
        Trace.objects.filter(user=user).delete()
    Notice.objects.filter(user=user).delete()
    Evidence.objects.filter(reporter=user).update(text="")
    # What a case accuses them of saying stays, or deleting the account would erase the evidence.
    Quote.objects.filter(author=user).exclude(case__subject=user).delete()
    Appeal.objects.filter(action__subject=user).update(text="")


def _rows(rows: QuerySet[Any], *fields: str) -> list[dict[str, Any]]:
    return list(rows.order_by("pk").values(*fields))
