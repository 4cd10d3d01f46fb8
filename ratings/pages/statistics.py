"""A player's figures. They count finished deals only, and show no card."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, F, FilteredRelation, Prefetch, Q, QuerySet, Sum

from games.flow.state import QUITTING, Departure
from games.models import Participant
from ratings.formula import LEAST_SHOWN
from ratings.models import Cause, Entry, Result

# A deal that the stand-in had to finish.
ABANDONING = (*QUITTING, Departure.AWAY)
ADJUSTMENTS_SHOWN = 10


@dataclass(frozen=True)
class Career:
    """Sessions with other people."""

    sessions: int
    played: int
    scored: int
    abandoned: int

    @property
    def finished(self) -> int:
        return self.played - self.abandoned

    @property
    def finished_percent(self) -> int:
        """Rounded down, so that 100 means all."""
        return 100 * self.finished // self.played if self.played else 100


def career(user_id: int) -> Career:
    results = Result.objects.filter(user=user_id, solo=False, deals__gt=0)
    return Career(
        **results.aggregate(
            sessions=Count("pk"),
            played=Sum("deals", default=0),
            scored=Sum("points", default=0),
            abandoned=Count("pk", filter=Q(departure__in=ABANDONING)),
        )
    )


def opponents(user_id: int) -> QuerySet[Result, Any]:
    """Whom a player has met, most often first, with the player's points in those sessions."""
    own = FilteredRelation("session__results", condition=Q(session__results__user=user_id))
    shared = Result.objects.annotate(own=own).filter(own__deals__gt=0).exclude(user=user_id)
    return (
        shared.values("user", username=F("user__username"), is_active=F("user__is_active"))
        .annotate(sessions=Count("pk"), played=Sum("own__deals"), scored=Sum("own__points"))
        .order_by("-played", "user")
    )


def points(user_id: int, *, solo: bool) -> int:
    """Unlike the roles' points, these include the pules left over at a session's end."""
    results = Result.objects.filter(user=user_id, solo=solo, deals__gt=0)
    total: int = results.aggregate(total=Sum("points", default=0))["total"]
    return total


def sessions(user_id: int) -> QuerySet[Result]:
    """Ended ones in which a deal was played, newest first."""
    players = Prefetch("session__participants", Participant.objects.select_related("user"))
    results = Result.objects.filter(user=user_id, ended_at__isnull=False, deals__gt=0)
    return results.prefetch_related(players).order_by("-ended_at", "-pk")


def adjustments(user_id: int) -> list[Entry]:
    """The latest changes that were not won or lost at the table.

    Decisions that were undone leave no mark, if their entries add up to nothing.
    """
    entries = Entry.objects.filter(user=user_id).exclude(cause=Cause.SESSION).order_by("-pk")
    invisible = Q(amount__gt=-LEAST_SHOWN, amount__lt=LEAST_SHOWN) & ~Q(annulment__user=user_id)
    if not (latest := list(entries.exclude(invisible)[:ADJUSTMENTS_SHOWN])):
        return []
    returned = Result.objects.filter(user=user_id, forfeited=0).values("session")
    pardoned = entries.filter(cause=Cause.PARDON).values("session")
    undone = (
        Q(annulment__undone_at__isnull=False)
        | Q(session__in=returned)
        | Q(session__in=pardoned, cause__in=[Cause.FORFEIT, Cause.PARDON])
    )
    if entries.filter(undone).aggregate(sum=Sum("amount"))["sum"] != 0:
        return latest
    return list(entries.exclude(invisible).exclude(undone)[:ADJUSTMENTS_SHOWN])
