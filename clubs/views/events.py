"""Organisers' pages for events."""

from datetime import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.http import player
from clubs.access import Visit
from clubs.events import evenings, holding, listing
from clubs.forms import EveningForm, EventCorrectionForm, EventForm, OnlineEventForm, RealEventForm
from clubs.models import Event
from clubs.seasons import stages
from clubs.views.door import for_organisers, show
from tournaments.files.cells import whole_number
from tournaments.models import Series, Tournament
from tournaments.online import entries
from tournaments.real.views.door import posted, reporting_on_page, reporting_to


@for_organisers
def new(request: HttpRequest, visit: Visit, online: bool) -> HttpResponse:
    club, data = visit.club, posted(request)
    season = club.seasons.filter(pk=whole_number(request.GET.get("season", "")) or 0).first()
    name = stages.stage_name(season, len(stages.stages_of(season)) + 1) if season else ""
    draft = Tournament(online=online, rated=online, name=name)
    form = (OnlineEventForm if online else RealEventForm)(data, instance=draft)
    usual = {"season": season and season.pk, "town": club.town, "takes_sign_ups": True}
    details = EventForm(data, club, online, usual)
    if form.is_valid() and details.is_valid():
        with reporting_to(form):
            return _onward(holding.hold(club, draft, player(request), **details.cleaned_data))
    return show(request, visit, "new_event", form=form, details=details, online=online)


@for_organisers
def settings(request: HttpRequest, visit: Visit, event_code: str) -> HttpResponse:
    event = _event(visit, event_code)
    form = EventCorrectionForm(posted(request), event)
    if form.is_valid():
        with reporting_to(form):
            holding.correct(event, form.corrections, player(request))
            return _onward(event)
    return show(request, visit, "event", event=event, form=form)


@require_POST
@for_organisers
def call_off(request: HttpRequest, visit: Visit, event_code: str) -> HttpResponse:
    with reporting_on_page(request):
        entries.call_off(_event(visit, event_code).tournament)
    return redirect(visit.club)


@for_organisers
def evening(request: HttpRequest, visit: Visit) -> HttpResponse:
    if "stop" in request.POST:
        evenings.stop(visit.club)
        return redirect(visit.club)
    own = evenings.series_of(visit.club)
    usual = Series(name=_("Club evening"), weekday=4, time=time(19), members_only=True)
    form = EveningForm(posted(request), instance=own or usual)
    if form.is_valid():
        with reporting_to(form):
            evenings.arrange(visit.club, form.cleaned_data, player(request))
            return redirect(visit.club)
    return show(request, visit, "evening", form=form, is_running=own is not None)


def _event(visit: Visit, code: str) -> Event:
    return get_object_or_404(listing.events(), club=visit.club, tournament__code=code)


def _onward(event: Event) -> HttpResponse:
    tournament = event.tournament
    return redirect(
        "tournaments:page" if tournament.online else "tournaments:desk", tournament.code
    )
