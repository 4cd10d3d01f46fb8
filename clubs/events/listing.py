"""Which events a person is shown."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.nicks import search_key
from clubs.models import Club, Event, Membership
from tournaments.models import Tournament

Stage = Tournament.Stage

# An event is still on its day's list after it has begun.
STILL_COMING = timedelta(hours=12)
# A subscribed calendar drops whatever leaves the feed.
STILL_IN_FEED = timedelta(days=90)
# Stands for a town in the calendar's filter.
ONLINE = "@online"


def events(*, for_members: bool = True) -> QuerySet[Event]:
    found = Event.objects.select_related("tournament", "club", "season")
    found = found if for_members else found.filter(tournament__members_only=False)
    return found.order_by("tournament__starts_at", "pk")


def in_calendar(user_id: int | None) -> QuerySet[Event]:
    """Those of the listed clubs that anyone may come to, and all of their own clubs'."""
    own = Membership.objects.members().filter(user=user_id or 0, club__closed=False)
    open_to_all = Q(club__in=Club.objects.listed(), tournament__members_only=False)
    return events().filter(open_to_all | Q(club__in=own.values("club")))


def coming(found: QuerySet[Event]) -> QuerySet[Event]:
    """One that is called off keeps its date on the list, so that nobody travels in vain."""
    ahead = found.filter(tournament__starts_at__gt=timezone.now() - STILL_COMING)
    return ahead.exclude(tournament__stage=Stage.FINISHED)


def for_feed(found: QuerySet[Event]) -> QuerySet[Event]:
    return found.filter(tournament__starts_at__gt=timezone.now() - STILL_IN_FEED)


def towns(found: QuerySet[Event]) -> list[str]:
    """Each once, however it is spelt."""
    names = found.exclude(town="").order_by("town").values_list("town", flat=True).distinct()
    spelt = {search_key(name): name for name in names}
    return [spelt[key] for key in sorted(spelt)]


def in_town(found: QuerySet[Event], town: str) -> QuerySet[Event]:
    if town == ONLINE:
        return found.filter(tournament__online=True)
    if not town:
        return found
    names: Iterable[str] = found.order_by().values_list("town", flat=True).distinct()
    return found.filter(town__in=[name for name in names if search_key(name) == search_key(town)])
