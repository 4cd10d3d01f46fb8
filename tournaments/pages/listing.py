"""Which tournaments a person is shown."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Exists, OuterRef, Prefetch, Q, QuerySet
from django.utils import timezone

from accounts.models import User
from tournaments.access import desks_of, host
from tournaments.models import Entrant, Tournament

RECENT = timedelta(days=30)
ENTRANTS_NAMED = 5


def _shown_to(user: User | AnonymousUser) -> QuerySet[Tournament]:
    """The public ones, their clubs', and those that they hold or have entered."""
    own_id = user.pk or 0
    entered = Exists(Entrant.objects.filter(tournament=OuterRef("pk"), user=own_id))
    shown = Tournament.objects.filter(
        Q(public=True) | Q(organiser=own_id) | Q(entered) | host().shown_to(own_id), online=True
    )
    return shown.annotate(entered=entered, entrant_count=Count("entrants"))


def coming(user: User | AnonymousUser) -> QuerySet[Tournament]:
    playing = Entrant.objects.filter(status=Entrant.Status.PLAYING).select_related("user")
    named = Prefetch("entrants", playing.order_by("pk")[:ENTRANTS_NAMED], "first_entrants")
    shown = _shown_to(user).filter(stage__in=Tournament.OPEN).prefetch_related(named)
    return shown.order_by("starts_at", "pk")


def recent(user: User | AnonymousUser) -> QuerySet[Tournament]:
    since = timezone.now() - RECENT
    finished = _shown_to(user).filter(stage=Tournament.Stage.FINISHED, starts_at__gt=since)
    return finished.order_by("-starts_at")


def own_real(user: User | AnonymousUser) -> QuerySet[Tournament]:
    return desks_of(user).annotate(entrant_count=Count("entrants")).order_by("-starts_at")


def next_after(tournament: Tournament, user: User | AnonymousUser) -> Tournament | None:
    """The next of its series, or else the next of any that is still to begin."""
    planned = coming(user).filter(stage=Tournament.Stage.PLANNED)
    return planned.filter(series=tournament.series_id or 0).first() or planned.first()
