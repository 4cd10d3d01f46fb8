from collections.abc import Mapping
from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from clubs.events import telling
from clubs.models import Evening, Event
from clubs.roster import lists
from tournaments import signals
from tournaments.models import Tournament


def _event(tournament: Tournament) -> Event | None:
    return Event.objects.select_related("club", "tournament").filter(pk=tournament.pk).first()


@receiver(signals.list_will_change)
def lock_the_roster(tournament: Tournament, **kwargs: Any) -> None:
    if event := _event(tournament):
        event.club.locked()


@receiver(signals.entrants_admitted)
def enrol(tournament: Tournament, entrant_ids: list[int], **kwargs: Any) -> None:
    if event := _event(tournament):
        lists.enrol(event, entrant_ids)


@receiver(signals.entrant_corrected)
def correct_everywhere(
    tournament: Tournament, entrant_id: int, details: Mapping[str, Any], **kwargs: Any
) -> None:
    if event := _event(tournament):
        lists.follow_desk(event, entrant_id, details)


@receiver(signals.series_announced)
def hold_the_evening(tournament: Tournament, **kwargs: Any) -> None:
    if evening := Evening.objects.filter(series=tournament.series_id or 0).first():
        Event.objects.create(tournament=tournament, club_id=evening.club_id)


@receiver(post_delete, sender=Event)
def take_back_its_news(instance: Event, **kwargs: Any) -> None:
    telling.take_back(instance.told)
