from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.http import player
from accounts.limits import allow, asker
from clubs.access import Visit
from clubs.events import holding
from clubs.forms import AdoptionForm, PastStageForm, SeasonCorrectionForm, SeasonForm
from clubs.models import Season
from clubs.seasons import stages
from clubs.seasons.showing import ShownSeason
from clubs.views.door import for_organisers, in_club, posted_id, posted_with, show
from tournaments.pages import downloads
from tournaments.real.views.door import posted, reporting_on_page, reporting_to

# Cells, from which a workbook counts against the limit on downloads.
LARGE_FROM = 1000
LEADERS_NAMED = 3


@for_organisers
def new(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = SeasonForm(posted(request), instance=Season(club=visit.club))
    if form.is_valid():
        with reporting_to(form):
            return redirect(stages.begin(form.instance, player(request)))
    return show(request, visit, "new_season", form=form)


@require_safe
@in_club
def page(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    season = get_object_or_404(visit.club.seasons, pk=pk)
    shown = ShownSeason(season, masks=not visit.runs_it)
    of_teams = "teams" in request.GET and shown.has_teams
    category, rows = shown.category(request.GET.get("category", "")) or ("", shown.players)
    return show(
        request,
        visit,
        "season",
        season=season,
        shown=shown,
        table=shown.table,
        rows=shown.teams if of_teams else rows,
        of_teams=of_teams,
        category="" if of_teams else category,
        leaders=shown.players[:LEADERS_NAMED],
        link=request.build_absolute_uri(request.path),
    )


@require_safe
@in_club
def workbook(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    season = get_object_or_404(visit.club.seasons, pk=pk)
    shown = ShownSeason(season, masks=not visit.runs_it)
    is_large = len(shown.players) * len(shown.table.played) >= LARGE_FROM
    if is_large and not allow(downloads.DOWNLOADS, asker(request)):
        return downloads.too_many_files()
    return downloads.download(season.name, ".xlsx", shown.workbook())


@for_organisers
def settings(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    season = get_object_or_404(visit.club.seasons, pk=pk)
    form = SeasonCorrectionForm(posted(request), instance=copy(season))
    if form.is_valid():
        with reporting_to(form):
            stages.correct(season, form.corrections, player(request))
            return redirect(season)
    return show(request, visit, "season_settings", season=season, form=form)


@for_organisers
def add_earlier(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    season, user = get_object_or_404(visit.club.seasons, pk=pk), player(request)
    draft = stages.draft_past(season)
    past = PastStageForm(
        posted_with(request, "import"), instance=draft, initial={"starts_at": None}
    )
    adoption = AdoptionForm(posted_with(request, "adopt"), holding.adoptable(visit.club, user))
    if past.is_valid():
        with reporting_to(past):
            event = holding.hold(visit.club, draft, user, season=season)
            return redirect("tournaments:import", event.tournament.code)
    if adoption.is_valid():
        with reporting_to(adoption):
            holding.adopt(season, adoption.cleaned_data["tournament"], user)
            return redirect(season)
    return show(request, visit, "earlier_stage", season=season, past=past, adoption=adoption)


@require_POST
@for_organisers
def step(request: HttpRequest, visit: Visit, pk: int) -> HttpResponse:
    season, deed = get_object_or_404(visit.club.seasons, pk=pk), request.POST.get("do")
    with reporting_on_page(request):
        if deed == "next":
            tournament = stages.add_next(
                season, posted_id(request, "seen"), player(request)
            ).tournament
            told = _("The next stage is set for %(time)s. Members are told in ten minutes.")
            start = timezone.localtime(tournament.starts_at)
            messages.success(request, told % {"time": f"{start:%d.%m.%Y %H:%M}"})
            return redirect("clubs:event", visit.club.code, tournament.code)
        if deed == "finish":
            stages.finish(season)
        elif deed == "reopen":
            stages.reopen(season)
        elif deed == "delete":
            stages.delete(season)
            return redirect(visit.club)
    return redirect(season)
