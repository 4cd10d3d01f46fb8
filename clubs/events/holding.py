"""Making and changing a club's events. Each raises RefusedError, and then nothing has changed."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from clubs.access import require_good_standing
from clubs.models import Club, Event, Season
from clubs.models.events import MOST_STAGES
from clubs.roster import lists
from tournaments.models import Tournament
from tournaments.online import entries
from tournaments.real import terms
from tournaments.refusals import RefusedError

# Enough to bring in a few past seasons at one sitting.
NEW_EVENTS = Limit("club-events", count=40, seconds=24 * 3600)
OF_TOURNAMENT = ("name", "starts_at", "venue")


@transaction.atomic
def hold(club: Club, tournament: Tournament, by: User, **details: Any) -> Event:
    """Save a new tournament as the club's. `details` are the event's own columns."""
    club = club.locked()
    _check_new(club, by, details.get("season"))
    if tournament.online:
        tournament.public = club.is_listed and not tournament.members_only
        entries.announce(tournament)
    else:
        tournament.save(force_insert=True)
        details["town"] = details.get("town") or club.town
    return club.events.create(tournament=tournament, **details)


def adoptable(club: Club, user: User) -> QuerySet[Tournament]:
    """Their own tournaments, and the club's that are in no season."""
    own = Tournament.objects.filter(Q(organiser=user) | Q(event__club=club, event__season=None))
    return own.exclude(stage=Tournament.Stage.CALLED_OFF).order_by("-starts_at")


@transaction.atomic
def adopt(season: Season, tournament: Tournament, by: User) -> None:
    """Make a stage of a club's event, or of their own tournament, which the club then takes."""
    club, tournament = season.club.locked(), tournament.locked()
    if event := club.events.filter(pk=tournament.pk).first():
        correct(event, {"season": season}, by)
        return
    if tournament.organiser_id != by.pk:
        raise RefusedError(_("That cannot be done right now."))
    _check_new(club, by, season)
    town = "" if tournament.online else club.town
    event = club.events.create(tournament=tournament, season=season, town=town)
    if not tournament.online:
        lists.enrol(event, list(tournament.entrants.values_list("pk", flat=True)))
    tournament.change(organiser=None, public=tournament.public and club.is_listed)


@transaction.atomic
def correct(event: Event, details: Mapping[str, Any], by: User) -> None:
    require_good_standing(by)
    event.club.locked()
    tournament = event.tournament
    own = {name: value for name, value in details.items() if name not in OF_TOURNAMENT}
    its = {name: value for name, value in details.items() if name in OF_TOURNAMENT}
    if (season := own.get("season")) and season.pk != event.season_id:
        _check_room(season)
    if tournament.online and "starts_at" in its:
        entries.move(tournament, its.pop("starts_at"))
    terms.correct(tournament, its, by)
    if own:
        Event.objects.filter(pk=event.pk).update(**own)
        # Calendars take a new version for a change.
        tournament.locked().change()


def relist(club: Club) -> None:
    """Its coming online events are in the site's own list only while the club is listed."""
    coming = Tournament.objects.filter(
        event__club=club, online=True, members_only=False, stage=Tournament.Stage.PLANNED
    )
    coming.update(public=club.is_listed, version=F("version") + 1)


def _check_new(club: Club, by: User, season: Season | None) -> None:
    require_good_standing(by)
    if season:
        _check_room(season)
    if not allow(NEW_EVENTS, by.pk):
        raise RefusedError(_("You can add forty events a day. Try again tomorrow."))


def _check_room(season: Season) -> None:
    if Season.objects.filter(pk=season.pk, finished=False).first() is None:
        raise RefusedError(_("This season is finished. Open it again to add a stage."))
    if season.stages.count() >= MOST_STAGES:
        raise RefusedError(_("A season has a hundred stages at most."))
