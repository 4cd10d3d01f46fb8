"""Serves the pictures. Like any page, each request has a thread of its own."""

import threading
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from accounts.limits import Limit, allow, client_address
from games.models import Session
from ratings import ledger
from ratings.pages import leaderboards, statistics
from ratings.pages.views import member
from realtime.long_work import release_connection
from tournaments.models import Tournament
from zolesite.previews import subjects
from zolesite.previews.drawing import draw
from zolesite.previews.pictures import Picture, version_of
from zolesite.previews.subjects import Preview

REQUESTS = Limit("pictures", count=120, seconds=600)
ALL_DRAWINGS = Limit("all-drawings", count=20, seconds=10)
KEPT = 64
# Short, so that a new name or a deletion soon shows.
KEPT_BY_BROWSERS_SECONDS = 600

# By version, the oldest first. In Django's cache they would push the rate limits' counts out.
_kept: dict[str, bytes] = {}
# One at a time, which also lets the crawlers of one link share one drawing.
_drawing = threading.Lock()


def _as_picture(find: Callable[..., Preview | None]) -> Callable[..., HttpResponse]:
    """What to draw is read anew for each request, so no stored picture outlives its facts."""

    @require_safe
    @wraps(find)
    def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not allow(REQUESTS, client_address(request)):
            return _not_now(REQUESTS)
        preview = find(request, **arguments)
        if preview is None or preview.picture is None:
            raise Http404
        release_connection()
        if (png := _drawn(preview.picture)) is None:
            return _not_now(ALL_DRAWINGS)
        headers = {
            "Cache-Control": f"private, max-age={KEPT_BY_BROWSERS_SECONDS}",
            "X-Robots-Tag": "noindex",
        }
        return HttpResponse(png, content_type="image/png", headers=headers)

    return view


@_as_picture
def profile(request: HttpRequest, nick: str) -> Preview:
    user = member(nick)
    place = leaderboards.place_of(ledger.rating_of(user.pk))
    return subjects.of_profile(user, place, statistics.career(user.pk))


@_as_picture
def session(request: HttpRequest, session_id: int) -> Preview | None:
    played = get_object_or_404(Session, pk=session_id)
    return subjects.of_session(played, request.GET.get("key", ""))


@_as_picture
def deal(request: HttpRequest, deal_id: int) -> Preview | None:
    return subjects.of_deal(deal_id, request.GET.get("key", ""))


@_as_picture
def tournament(request: HttpRequest, code: str) -> Preview:
    return subjects.of_tournament(get_object_or_404(Tournament, code=code))


def _drawn(picture: Picture) -> bytes | None:
    # Only what the limit lets through waits for the lock, so a flood builds no queue.
    if kept := _kept.get(version := version_of(picture)):
        return kept
    if not allow(ALL_DRAWINGS, ""):
        return None
    with _drawing:
        if version not in _kept:
            _kept[version] = draw(picture)
        if len(_kept) > KEPT:
            del _kept[next(iter(_kept))]
        return _kept[version]


def _not_now(limit: Limit) -> HttpResponse:
    return HttpResponse(status=HTTPStatus.TOO_MANY_REQUESTS, headers={"Retry-After": limit.seconds})
