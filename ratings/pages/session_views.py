"""A past session's page and its record."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import player
from accounts.limits import Limit, allow, client_address
from games.board.sheet import SheetLine
from games.flow.places import has_places, places
from games.history import LINES_PER_PAGE, whole_sheet, with_lines
from games.models import Session
from games.wording import match_headline
from ratings.pages import sessions

# A record costs in proportion to its deals, and needs no login.
RECORDS = Limit("records", count=60, seconds=600)
LONG_SESSION = 200
LONG_RECORDS = Limit("long-records", count=3, seconds=600)
ALL_LONG_RECORDS = Limit("all-long-records", count=2, seconds=10)


@require_safe
@never_cache
def session(request: HttpRequest, session_id: int) -> HttpResponse:
    played = get_object_or_404(Session, pk=session_id)
    players = list(played.participants.select_related("user"))
    results = {result.seat: result for result in played.results.all()}
    took_part = any(each.user == request.user for each in players)
    has_key = sessions.opens_sheet(request.GET.get("key", ""), played)
    whole = whole_sheet(played)
    page = Paginator(whole.results, LINES_PER_PAGE).get_page(request.GET.get("page"))
    sheet, visible = with_lines(whole, page), sessions.open_deals(played, request.user)
    shown = visible.filter(number__in=[1, *(result.number for result in page)])
    links = dict(shown.values_list("number", "pk"))
    departures = [each.departure for each in players]
    ranked = places(sheet.totals, departures)
    is_placed = whole.results and has_places(played.planned_deals, played.completed, departures)
    context = {
        "session": played,
        "seats": [
            (each, total, place, results.get(each.seat))
            for each, total, place in zip(players, sheet.totals, ranked, strict=True)
        ],
        "headline": is_placed and match_headline(sheet.names, ranked),
        "terms": next(iter(results.values()), None),
        "mine": next((each for each in results.values() if each.user_id == request.user.pk), None),
        "closed": played.private and not (links or took_part or has_key),
        "sheet": sheet,
        "page": page,
        "lines": [SheetLine.of(each, deal_id=links.get(each.number)) for each in sheet.results],
        "has_cards": bool(links),
        "has_record": 1 in links,
        "link": sessions.link_to_share(played, knows_sheet=took_part or has_key),
    }
    return render(request, "ratings/session.html", context)


@require_safe
@never_cache
def record(request: HttpRequest, session_id: int) -> HttpResponse:
    played = get_object_or_404(Session, pk=session_id)
    if not _may_download(request, played):
        return render(request, "429.html", status=429)
    if (data := sessions.game_record(played, request.user)) is None:
        raise Http404
    attachment = content_disposition_header(True, f"zole-{played.pk}.json")
    return JsonResponse(
        data, json_dumps_params={"indent": 1}, headers={"Content-Disposition": attachment}
    )


@require_safe
@never_cache
@login_required
def last_session(request: HttpRequest) -> HttpResponse:
    context = {"last": sessions.last_session(player(request).pk)}
    return render(request, "ratings/last_session.html", context)


def _may_download(request: HttpRequest, played: Session) -> bool:
    is_long = played.deals.filter(number__gt=LONG_SESSION).exists()
    address = client_address(request)
    if not allow(RECORDS, address):
        return False
    return not is_long or (allow(LONG_RECORDS, address) and allow(ALL_LONG_RECORDS, ""))
