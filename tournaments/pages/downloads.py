"""A tournament's results, standings and calendar entry, as files to save."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.files import calendar, writing
from tournaments.models import Tournament
from tournaments.pages import overview


@require_safe
@never_cache
def results_file(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    scores = overview.scores_of(tournament)
    text = writing.results_csv(
        scores.named_tables(), {p.name for p in scores.disqualified.values()}
    )
    return _download(tournament, "-results.csv", "text/csv", text)


@require_safe
@never_cache
def standings_file(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    text = writing.standings_csv(overview.scores_of(tournament).named_standings())
    return _download(tournament, "-standings.csv", "text/csv", text)


@require_safe
@never_cache
def calendar_file(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code, online=True)
    text = calendar.event(
        tournament.name,
        request.build_absolute_uri(tournament.get_absolute_url()),
        tournament.starts_at,
        tournament.rounds * tournament.minutes,
        cancelled=tournament.stage == Tournament.Stage.CALLED_OFF,
    )
    return _download(tournament, ".ics", "text/calendar", text)


def _download(tournament: Tournament, ending: str, kind: str, text: str) -> HttpResponse:
    name = (slugify(tournament.name, allow_unicode=True) or "zole") + ending
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(text, content_type=f"{kind}; charset=utf-8", headers=headers)
