from http import HTTPStatus
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import chat
from games.board.chat import ChatLog, ChatRule
from realtime.viewers import Viewer
from tournaments.access import holds, role_of
from tournaments.models import Tournament
from tournaments.online.own_entry import own_entries
from tournaments.pages import listing, overview, slides
from tournaments.rules.sheet import SIZES
from tournaments.scores import Naming
from tournaments.sheets.layout import layout

LISTED = 50
OFFERED = 3
# As many as fit beside the names on an upright A4 page.
ROUNDS_A_PAGE = 7


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    context = {
        "coming": listing.coming(request.user)[:LISTED],
        "recent": listing.recent(request.user)[:LISTED],
        "own_real": listing.own_real(request.user)[:LISTED],
    }
    return render(request, "tournaments/index.html", context)


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    """A member's page of an online tournament has a socket. Any other asks `news`."""
    tournament = Tournament.objects.select_related("organiser").filter(code=code).first()
    if tournament is None:
        return gone(request)
    role, user_id = role_of(request.user, tournament), request.user.pk
    shown = overview.load(tournament, role.naming_in_public)
    is_planned_online = tournament.online and tournament.stage == Tournament.Stage.PLANNED
    context = {
        "tournament": tournament,
        "overview": shown,
        "link": request.build_absolute_uri(request.path),
        "has_socket": tournament.online and user_id,
        "stamp": shown.stamp,
        "has_desk": role.runs_it,
        "may_call_off": is_planned_online and holds(request.user, tournament),
    }
    if tournament.online and user_id:
        own_entry = own_entries(tournament, shown.scores, [user_id])[user_id]
        context |= {"own_entry": own_entry, "chat_rule": ChatRule(None)}
    elif tournament.online:
        context["chat_log"], context["stamp"] = _chat(tournament, shown.stamp)
    return render(request, "tournaments/page.html", context)


@require_safe
@never_cache
def news(request: HttpRequest, code: str) -> HttpResponse:
    if (tournament := Tournament.objects.filter(code=code).first()) is None:
        return HttpResponse(headers={"HX-Refresh": "true"})
    shown = overview.load(tournament, _naming(request, tournament))
    chat_log, stamp = _chat(tournament, shown.stamp)
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    context = {"overview": shown, "chat_log": chat_log, "stamp": stamp}
    return render(request, "tournaments/news.html", context)


@require_safe
@never_cache
def next_one(request: HttpRequest, code: str) -> HttpResponse:
    """Where the entrants of one that was called off can go."""
    tournament = get_object_or_404(Tournament, code=code)
    return redirect(listing.next_after(tournament, request.user) or "tournaments:index")


def gone(request: HttpRequest) -> HttpResponse:
    """An evening that nobody entered leaves nothing behind, but its link may be out there."""
    if "HX-Request" in request.headers:
        return HttpResponse(headers={"HX-Refresh": "true"})
    coming = listing.coming(request.user).filter(stage=Tournament.Stage.PLANNED)[:OFFERED]
    return render(request, "tournaments/gone.html", {"coming": coming}, status=HTTPStatus.NOT_FOUND)


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """For a projector: the clock, the seating and the standings, and nothing else."""
    if (tournament := Tournament.objects.filter(code=code).first()) is None:
        return gone(request)
    shown = overview.load(tournament, _naming(request, tournament))
    if request.GET.get("stamp") == shown.stamp:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    context = {"tournament": tournament, "overview": shown, "slides": slides.slides_of(shown)}
    context["link"] = request.build_absolute_uri(tournament.get_absolute_url())
    return render(request, "tournaments/screen.html", context)


@require_safe
@never_cache
def standings(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    shown = overview.load(tournament, _naming(request, tournament))
    rounds = range(1, tournament.round + 1)
    parts = [
        overview.standings_of(shown.scores, rounds[at : at + ROUNDS_A_PAGE])
        for at in range(0, len(rounds) or 1, ROUNDS_A_PAGE)
    ]
    context = {"tournament": tournament, "parts": parts, "prizes": shown.prizes}
    return render(request, "tournaments/standings.html", context)


@require_safe
@never_cache
def one_round(request: HttpRequest, code: str, round_number: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    context = _round(tournament, round_number, _naming(request, tournament))
    return render(request, "tournaments/round.html", context)


@require_safe
@never_cache
def find_table(request: HttpRequest, code: str, round_number: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    context = _round(tournament, round_number, role_of(request.user, tournament).naming_at_seats)
    by_surname = request.GET.get("by") == "surname"
    seats = slides.seats_by_name(context["tables"].tables, by_surname)
    context |= {"seats": seats, "by_surname": by_surname}
    return render(request, "tournaments/find.html", context)


@require_safe
@never_cache
def table(request: HttpRequest, code: str, round_number: int, number: int) -> HttpResponse:
    """A real table's sheet, to read. It must not give away the key."""
    tournament = get_object_or_404(Tournament, code=code)
    tables = tournament.tables.select_related("sheet")
    found = get_object_or_404(tables, round=round_number, number=number)
    if found.sheet is None:
        raise Http404
    names = overview.names_on_sheet(found, _naming(request, tournament))
    context = {"tournament": tournament, "table": found}
    context |= layout(found.sheet, names) if len(names) in SIZES else {}
    return render(request, "tournaments/table.html", context)


def _round(tournament: Tournament, round_number: int, naming: Naming) -> dict[str, Any]:
    if not 1 <= round_number <= tournament.round:
        raise Http404
    scores = overview.scores_of(tournament, naming)
    return {
        "tournament": tournament,
        "tables": overview.tables_of(tournament, round_number, scores),
    }


def _naming(request: HttpRequest, tournament: Tournament) -> Naming:
    return role_of(request.user, tournament).naming_in_public


def _chat(tournament: Tournament, stamp: str) -> tuple[ChatLog, str]:
    """As a visitor reads it, and the stamp with the chat's own state added."""
    if tournament.room_id is None:
        return ChatLog((), replaces=True), stamp
    lines = chat.history(tournament.room_id)
    log = ChatLog.of(lines, Viewer(0), replaces=True)
    return log, f"{stamp}.{sum(line['id'] for line in lines)}"
