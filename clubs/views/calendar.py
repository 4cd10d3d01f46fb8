"""The calendar, and the feeds that calendars subscribe to."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.core.signing import BadSignature, Signer
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from clubs.access import Visit
from clubs.events import listing
from clubs.models import Club, Event
from tournaments.files import calendar
from tournaments.pages.downloads import KINDS

EVENTS_A_PAGE = 60
MOST_IN_FEED = 500


class FeedLinks(NamedTuple):
    address: str

    @property
    def webcal(self) -> str:
        """A phone or a desktop hands this to its calendar."""
        return "webcal:" + self.address.partition(":")[2]


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    coming, town = listing.coming(listing.in_calendar(request.user.pk)), request.GET.get("town", "")
    towns = listing.towns(coming)
    events = Paginator(listing.in_town(coming, town), EVENTS_A_PAGE)
    feed_url = reverse("clubs:feed", query={"town": town} if town else None)
    context = {
        "page": events.get_page(request.GET.get("page")),
        "towns": towns,
        "town": town,
        "online": listing.ONLINE,
        "feed": FeedLinks(request.build_absolute_uri(feed_url)),
    }
    return render(request, "clubs/calendar.html", context)


@require_safe
@never_cache
def feed(request: HttpRequest) -> HttpResponse:
    events = listing.in_town(listing.in_calendar(None), request.GET.get("town", ""))
    return _feed(request, events, _("Zole calendar"))


@require_safe
@never_cache
def club_feed(request: HttpRequest, code: str) -> HttpResponse:
    """A calendar does not log in, so a member's address says whose it is."""
    club = get_object_or_404(Club, code=code)
    try:
        user_id = int(_signer(club).unsign(request.GET.get("member", "")))
    except BadSignature:
        user_id = 0
    is_member = club.memberships.members().filter(user=user_id).exists()
    if not (is_member or club.is_visible):
        raise Http404
    return _feed(request, listing.events(for_members=is_member).filter(club=club), club.name)


def feed_links(request: HttpRequest, visit: Visit) -> FeedLinks:
    query = {"member": _signer(visit.club).sign(str(visit.user.pk))} if visit.is_member else None
    url = reverse("clubs:club_feed", args=[visit.club.code], query=query)
    return FeedLinks(request.build_absolute_uri(url))


def _signer(club: Club) -> Signer:
    return Signer(salt=f"clubs.feed.{club.pk}")


def _feed(request: HttpRequest, events: QuerySet[Event], name: str) -> HttpResponse:
    # What is to come has the room first.
    coming = list(listing.coming(events)[:MOST_IN_FEED])
    past = listing.for_feed(events).exclude(pk__in=listing.coming(events).values("pk")).reverse()
    entries = (
        calendar.entry(
            event.tournament,
            request.build_absolute_uri(event.tournament.get_absolute_url()),
            event.town,
            event.club.name,
        )
        for event in (*coming, *past[: MOST_IN_FEED - len(coming)])
    )
    return HttpResponse(calendar.file(entries, name), content_type=KINDS["ics"])
