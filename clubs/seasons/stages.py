"""Changing a season and its stages. Each raises RefusedError, and then nothing has changed."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from clubs.access import require_good_standing
from clubs.events import holding, listing
from clubs.models import Appearance, Event, Season
from clubs.roster import lists
from clubs.seasons.dates import next_start
from tournaments.models import Tournament
from tournaments.models.terms import Format
from tournaments.refusals import RefusedError

NEW_SEASONS = Limit("club-seasons", count=20, seconds=24 * 3600)
# The next stage's date is a guess, and its organiser may correct it before the members hear.
TOLD_AFTER = timedelta(minutes=10)
CARRIED = (
    *(field.name for field in Format._meta.fields if field.name != "name"),
    *("online", "venue", "leftover", "teams_apart"),
)


def all_stages() -> QuerySet[Event]:
    """By date. One that was called off is no stage."""
    return listing.events().exclude(tournament__stage=Tournament.Stage.CALLED_OFF)


def stages_of(season: Season) -> list[Event]:
    return list(all_stages().filter(season=season))


def stage_name(season: Season, number: int) -> str:
    name = _("%(season)s, stage %(number)s") % {"season": season.name, "number": number}
    return name[: Tournament._meta.get_field("name").max_length]


def begin(season: Season, by: User) -> Season:
    """Save a new one."""
    require_good_standing(by)
    if not allow(NEW_SEASONS, by.pk):
        raise RefusedError(_("Too many requests for one day. Try again tomorrow."))
    season.save(force_insert=True)
    return season


def correct(season: Season, terms: Mapping[str, Any], by: User) -> None:
    require_good_standing(by)
    if terms:
        Season.objects.filter(pk=season.pk).update(**terms)


@transaction.atomic
def add_next(season: Season, seen: int, by: User) -> Event:
    """With the last stage's terms, helpers and list. `seen` is how many stages the page showed."""
    season.club.locked()
    if not (stages := stages_of(season)) or len(stages) != seen:
        raise RefusedError(_("The season has just been changed. Look at its stages again."))
    last, before = stages[-1], stages[-1].tournament
    starts = [timezone.localtime(stage.tournament.starts_at) for stage in stages]
    tournament = Tournament(
        name=stage_name(season, len(stages) + 1),
        starts_at=next_start(starts, timezone.now()),
        **{name: getattr(before, name) for name in CARRIED},
    )
    own = {name: getattr(last, name) for name in ("town", "places", "takes_sign_ups")}
    told = timezone.now() + TOLD_AFTER
    event = holding.hold(season.club, tournament, by, season=season, tell_from=told, **own)
    if not tournament.online:
        tournament.helpers.set(before.helpers.all())
        came = Appearance.objects.filter(entrant__tournament=before, entry__is_former=False)
        lists.tick(event, list(came.values_list("entry", flat=True)), [], by)
    return event


def draft_past(season: Season) -> Tournament:
    """For a file of results to fill, which will say how many rounds it had."""
    stages = stages_of(season)
    real = [stage.tournament for stage in stages if not stage.tournament.online]
    terms = {name: getattr(last, name) for last in real[-1:] for name in CARRIED}
    terms |= {"online": False, "rated": False, "rounds": 1}
    return Tournament(name=stage_name(season, len(stages) + 1), **terms)


@transaction.atomic
def finish(season: Season) -> None:
    season.club.locked()
    stages = [stage.tournament for stage in stages_of(season)]
    if waiting := next((one for one in stages if one.is_open), None):
        problem = _("“%(name)s” is not finished. Finish it, or take it out of the season.")
        raise RefusedError(problem % {"name": waiting.name})
    if not stages:
        raise RefusedError(_("That cannot be done right now."))
    Season.objects.filter(pk=season.pk).update(finished=True)


def reopen(season: Season) -> None:
    Season.objects.filter(pk=season.pk).update(finished=False)


@transaction.atomic
def delete(season: Season) -> None:
    """Its stages stay, as the club's events."""
    season.club.locked()
    Season.objects.filter(pk=season.pk).delete()
