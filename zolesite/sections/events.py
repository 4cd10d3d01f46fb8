"""The site's tournaments and the clubs' events as one list, and who has lately won them."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from clubs.events import listing as club_events
from clubs.models import Event, Membership
from tournaments.models import Tournament
from tournaments.pages import listing, overview

Stage = Tournament.Stage

# One's own event is announced a day ahead, and any other only when it is time to come.
OWN_NOTICE = timedelta(hours=24)
PUBLIC_NOTICE = timedelta(hours=6)
WINS_REMEMBERED = timedelta(days=90)


class Coming(NamedTuple):
    tournament: Tournament
    # None unless a club holds it.
    event: Event | None


class Win(NamedTuple):
    tournament: Tournament
    names: list[str]


def coming(user: User | AnonymousUser, most: int) -> list[Coming]:
    """The soonest first."""
    held = club_events.coming(club_events.in_calendar(user.pk))[:most]
    found = {one.pk: Coming(one, None) for one in listing.coming(user)[:most]}
    found |= {event.pk: Coming(event.tournament, event) for event in held}
    return sorted(found.values(), key=lambda one: one.tournament.starts_at)[:most]


def soon(user: User | AnonymousUser, now: datetime, most: int) -> list[Tournament]:
    """Those that they have entered or their clubs hold, or else the next that anyone can enter."""
    own_clubs = Membership.objects.members().filter(user=user.pk or 0, club__closed=False)
    in_hall = club_events.coming(club_events.events()).filter(
        club__in=own_clubs.values("club"),
        tournament__online=False,
        tournament__stage__in=Tournament.OPEN,
        tournament__starts_at__lt=now + OWN_NOTICE,
    )
    online = listing.coming(user).filter(starts_at__lt=now + OWN_NOTICE)
    own = online.filter(Q(entered=True) | Q(event__club__in=own_clubs.values("club")))
    found = [
        *(one for one in own[:most] if one.entered or one.takes_entries),  # type: ignore[attr-defined]
        *(event.tournament for event in in_hall[:most]),
    ]
    if found:
        return sorted(found, key=lambda one: one.starts_at)[:most]
    near = online.filter(public=True, starts_at__lt=now + PUBLIC_NOTICE)
    return [one for one in near[:most] if one.takes_entries][:1]


def latest_wins(most: int) -> list[Win]:
    """Of what anyone is shown, under the names that anyone may read."""
    listed = Q(online=True, public=True) | Q(pk__in=club_events.in_calendar(None).values("pk"))
    finished = Tournament.objects.filter(
        listed, stage=Stage.FINISHED, starts_at__gt=timezone.now() - WINS_REMEMBERED
    )
    latest = finished.select_related("event__club").order_by("-starts_at")[:most]
    wins = (Win(one, _winners(one)) for one in latest)
    return [win for win in wins if win.names]


def _winners(tournament: Tournament) -> list[str]:
    return [one.name for one in overview.load(tournament).podium.winners if one.place == 1]
