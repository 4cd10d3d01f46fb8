from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language

from accounts.models import User
from clubs import members
from clubs.access import Visit
from clubs.events import listing, sign_ups
from clubs.forms import PersonForm
from clubs.models import Club, Event, Membership
from clubs.seasons import showcase
from clubs.views.attendance import OWN_SIGN_UPS
from tournaments.models import Tournament
from tournaments.rules.seasons import Mark, Worth
from tournaments.templatetags.tournaments import big_points

register = template.Library()

NEXT_SHOWN = 3


@register.filter
def figure(worth: Worth) -> str:
    return big_points(float(worth))


@register.simple_tag
def stage_cells(marks: Sequence[Mark], stages: Sequence[tuple[int, Event]]) -> SafeString:
    """A template's own loop would take a second over a large season."""
    language = get_language()
    cells = (
        _cell(number, mark.worth, mark.counts, mark.finish is None, language)
        for (number, _stage), mark in zip(stages, marks, strict=True)
    )
    return mark_safe("".join(cells))


@lru_cache(maxsize=50_000)
def _cell(number: int, worth: Worth | None, counts: bool, is_missed: bool, language: str) -> str:
    text = "–" if worth is None else figure(worth)
    text = format_html("<i>{}</i>", text) if is_missed and worth else text
    text = text if counts or worth is None else format_html("<del>{}</del>", text)
    return format_html('<td data-stage="{}">{}</td>', number, text)


@register.simple_tag
def club_event(tournament: Tournament, request: HttpRequest) -> dict[str, Any]:
    """Empty for a tournament that no club holds."""
    if tournament.organiser_id or not (event := listing.events().filter(pk=tournament.pk).first()):
        return {}
    shown = {"event": event, "visit": Visit.of(request.user, event.club), "club": event.club}
    if tournament.online or not tournament.is_open:
        return shown
    attendance, own = sign_ups.Attendance.of(event), request.session.get(OWN_SIGN_UPS, ())
    return shown | {
        "attendance": attendance,
        "own": [one for one in attendance.waiting if one.pk in own],
        "form": PersonForm() if sign_ups.is_open(event) else None,
    }


@register.simple_tag
def next_events(user: User | AnonymousUser, only_real: bool) -> QuerySet[Event]:
    found = listing.coming(listing.in_calendar(user.pk))
    return (found.filter(tournament__online=False) if only_real else found)[:NEXT_SHOWN]


@register.simple_tag
def showcase_of(user: User) -> showcase.Showcase:
    return showcase.of(user)


@register.simple_tag
def clubs_shown(user: User, viewer: User | AnonymousUser) -> list[showcase.ShownClub]:
    return showcase.clubs_of(user, viewer)


@register.simple_tag
def clubs_left_behind(user: User) -> list[tuple[Club, Membership | None]]:
    """What deleting the account does: each club that they own, and who would take it over."""
    owned = user.memberships.filter(role=Membership.Role.OWNER).select_related("club")
    return [(one.club, members.heir(one.club)) for one in owned]
