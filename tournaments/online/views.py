from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.http import player
from accounts.limits import Limit, allow
from tournaments.models import Tournament
from tournaments.online import entries
from tournaments.online.forms import OnlineTournamentForm
from tournaments.refusals import RefusedError, count_new_tournament, why_not_organise

# Each one redraws everyone's page.
CHANGES_OF_MIND = Limit("tournament-entries", count=20, seconds=300)


@login_required
def new(request: HttpRequest) -> HttpResponse:
    user = player(request)
    data = request.POST if request.method == "POST" else None
    form = OnlineTournamentForm(data, instance=Tournament(online=True, organiser=user))
    if form.is_valid():
        try:
            count_new_tournament(user)
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(entries.announce(form.instance))
    context = {"form": form, "refusal": why_not_organise(user)}
    return render(request, "tournaments/new_online.html", context)


@login_required
def enter(request: HttpRequest, code: str) -> HttpResponse:
    return _act(request, code, lambda tournament: entries.enter(tournament, player(request)))


@login_required
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    return _act(request, code, lambda tournament: entries.withdraw(tournament, player(request).pk))


@login_required
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    get_object_or_404(Tournament, code=code, organiser=player(request))
    return _act(request, code, entries.call_off)


def _act(request: HttpRequest, code: str, act: Callable[[Tournament], None]) -> HttpResponse:
    """Someone who had to log in first comes back with a GET, and just sees the page."""
    tournament = get_object_or_404(Tournament, code=code, online=True)
    if request.method == "POST":
        try:
            if not allow(CHANGES_OF_MIND, player(request).pk):
                raise RefusedError(_("Too many messages at once. Wait a moment."))
            act(tournament)
        except RefusedError as refusal:
            messages.error(request, str(refusal))
    return redirect(tournament)
