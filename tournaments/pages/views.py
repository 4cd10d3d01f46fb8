from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import chat
from games.board.chat import ChatLog, ChatRule
from realtime.viewers import Viewer
from tournaments.models import Tournament
from tournaments.online.own_entry import own_entries
from tournaments.pages import listing, overview
from tournaments.real.results import names_at
from tournaments.sheets.layout import layout

LISTED = 50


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
    tournament = get_object_or_404(Tournament.objects.select_related("organiser"), code=code)
    shown, user_id = overview.load(tournament), request.user.pk
    context = {
        "tournament": tournament,
        "overview": shown,
        "link": request.build_absolute_uri(request.path),
        "has_socket": tournament.online and user_id,
        "stamp": shown.stamp,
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
    shown = overview.load(tournament)
    chat_log, stamp = _chat(tournament, shown.stamp)
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    context = {"overview": shown, "chat_log": chat_log, "stamp": stamp}
    return render(request, "tournaments/news.html", context)


@require_safe
@never_cache
def screen(request: HttpRequest, code: str) -> HttpResponse:
    """For a projector: the clock, the seating and the standings, and nothing else."""
    tournament = get_object_or_404(Tournament, code=code)
    shown = overview.load(tournament)
    link = request.build_absolute_uri(tournament.get_absolute_url())
    context = {"tournament": tournament, "overview": shown, "stamp": shown.stamp, "link": link}
    return render(request, "tournaments/screen.html", context)


@require_safe
@never_cache
def standings(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    shown = overview.standings_of(overview.scores_of(tournament), tournament.round)
    return render(
        request, "tournaments/standings.html", {"tournament": tournament, "standings": shown}
    )


@require_safe
@never_cache
def one_round(request: HttpRequest, code: str, round_number: int) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    if not 1 <= round_number <= tournament.round:
        raise Http404
    tables = overview.tables_of(tournament, round_number, overview.scores_of(tournament))
    return render(request, "tournaments/round.html", {"tournament": tournament, "tables": tables})


@require_safe
@never_cache
def table(request: HttpRequest, code: str, round_number: int, number: int) -> HttpResponse:
    """A real table's sheet, to read. It must not give away the key."""
    tournament = get_object_or_404(Tournament, code=code)
    found = get_object_or_404(tournament.tables, round=round_number, number=number)
    if found.sheet is None:
        raise Http404
    context = {"tournament": tournament, "table": found, **layout(found.sheet, names_at(found))}
    return render(request, "tournaments/table.html", context)


def _chat(tournament: Tournament, stamp: str) -> tuple[ChatLog, str]:
    """As a visitor reads it, and the stamp with the chat's own state added."""
    if tournament.room_id is None:
        return ChatLog((), replaces=True), stamp
    lines = chat.history(tournament.room_id)
    log = ChatLog.of(lines, Viewer(0), replaces=True)
    return log, f"{stamp}.{sum(line['id'] for line in lines)}"
