"""Turns the log into the facts on an account that seating and chat obey."""

from datetime import datetime

from django.db import transaction
from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.models import User
from games import tables
from games.models import Seat
from moderation.models import Action
from moderation.terms import BANS, TIMED, Measure, Source
from realtime import broadcast
from realtime.database import unless_locked


def enforce(action: Action) -> None:
    """Call it when a sanction is given or undone. Of several, the longest holds."""
    if action.measure not in TIMED:
        return
    is_ban = action.measure in BANS
    field, measures = ("banned_until", BANS) if is_ban else ("muted_until", {Measure.MUTE})
    running = Action.objects.in_force().filter(subject=action.subject_id, measure__in=measures)
    User.objects.filter(pk=action.subject_id).update(**running.aggregate(**{field: Max("until")}))
    broadcast.refresh_user(action.subject_id)
    # An automatic ban is given in the middle of a table's own move, so it waits for the job.
    if is_ban and action.source != Source.AUTOMATIC:
        transaction.on_commit(unseat_the_banned, robust=True)


def unseat_the_banned() -> None:
    for user_id in seats_of_the_banned(timezone.now()).values_list("user", flat=True):
        with unless_locked():
            tables.unseat(user_id)


def seats_of_the_banned(now: datetime) -> QuerySet[Seat]:
    return Seat.objects.filter(user__banned_until__gt=now)
