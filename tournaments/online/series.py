"""Keeps the next tournament of each series on show."""

from contextlib import suppress

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from tournaments import signals
from tournaments.models import Series, Tournament
from tournaments.models.terms import Format
from tournaments.online import entries, rounds


def announce_next() -> None:
    """One that was called off still holds its date, until that has passed."""
    now = timezone.now()
    coming = Tournament.objects.filter(series=OuterRef("pk"), starts_at__gt=now)
    for series in Series.objects.filter(~Exists(coming), active=True):
        terms = {field.name: getattr(series, field.name) for field in Format._meta.fields}
        tournament = Tournament(
            series=series, public=series.public, starts_at=series.next_start(now), **terms
        )
        # Another process may have come first.
        with suppress(IntegrityError), transaction.atomic():
            signals.series_announced.send(None, tournament=entries.announce(tournament))


@transaction.atomic
def take_back_unentered(series: Series) -> None:
    """When a series changes. Whoever has entered gets the tournament that they entered."""
    planned = series.tournaments.filter(stage=Tournament.Stage.PLANNED)
    for tournament in planned.select_for_update():
        if not tournament.entrants.exists():
            rounds.erase(tournament)
