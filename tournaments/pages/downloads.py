"""A tournament's results, standings and calendar entry, as files to save."""

from collections.abc import Callable
from functools import lru_cache
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.limits import Limit, allow, asker
from tournaments.access import role_of
from tournaments.files import calendar, writing
from tournaments.models import Tournament
from tournaments.pages import overview, spreadsheets
from tournaments.scores import Naming, Scores

# A file is written once for each change. This bounds those who ask for many large ones.
DOWNLOADS = Limit("tournament-downloads", count=30, seconds=300)
LARGE_FROM_TABLES = 200
FILES_CACHED = 16
KINDS = {
    "csv": "text/csv; charset=utf-8",
    "ics": "text/calendar; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
WRITERS: dict[str, Callable[[Scores], str | bytes]] = {
    "results.csv": lambda scores: writing.results_csv(
        scores.named_tables(), {player.name for player in scores.disqualified.values()}
    ),
    "standings.csv": lambda scores: writing.standings_csv(scores.named_standings()),
    "results.xlsx": spreadsheets.results_workbook,
    "standings.xlsx": spreadsheets.standings_workbook,
}


@require_safe
@never_cache
def scores_file(request: HttpRequest, code: str, name: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    is_large = tournament.tables.count() >= LARGE_FROM_TABLES
    if is_large and not allow(DOWNLOADS, asker(request)):
        return too_many_files()
    naming = role_of(request.user, tournament).naming_in_public
    stamp = overview.results_stamp(tournament)
    content = _written(tournament, name, naming, stamp, get_language())
    return download(tournament.name, f"-{name}", content)


@lru_cache(maxsize=FILES_CACHED)
def _written(
    tournament: Tournament, name: str, naming: Naming, stamp: str, language: str
) -> str | bytes:
    return WRITERS[name](overview.scores_of(tournament, naming))


@require_safe
@never_cache
def calendar_file(request: HttpRequest, code: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, code=code)
    entry = calendar.entry(tournament, request.build_absolute_uri(tournament.get_absolute_url()))
    return download(tournament.name, ".ics", calendar.file([entry]))


def too_many_files() -> HttpResponse:
    return HttpResponse(
        _("Too many files at once. Try again in ten minutes."),
        content_type="text/plain; charset=utf-8",
        status=HTTPStatus.TOO_MANY_REQUESTS,
    )


def download(title: str, ending: str, content: str | bytes) -> HttpResponse:
    name = (slugify(title, allow_unicode=True) or "zole") + ending
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, content_type=KINDS[ending.rpartition(".")[2]], headers=headers)
