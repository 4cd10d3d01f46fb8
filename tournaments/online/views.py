from collections.abc import Callable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from accounts.http import player
from accounts.limits import Limit, allow
from tournaments.access import holds
from tournaments.models import RoundTable, Tournament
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
    return render(request, "tournaments/new.html", context)


@login_required
def enter(request: HttpRequest, code: str) -> HttpResponse:
    to_page = _act(request, code, lambda tournament: entries.enter(tournament, player(request)))
    own = RoundTable.objects.filter(tournament__code=code, game__seats__user=player(request))
    table_code = own.values_list("game__code", flat=True).first()
    return redirect("games:table", table_code) if table_code else to_page


@login_required
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    return _act(request, code, lambda tournament: entries.withdraw(tournament, player(request).pk))


@login_required
def cancel(request: HttpRequest, code: str) -> HttpResponse:
    if not holds(request.user, get_object_or_404(Tournament, code=code)):
        raise Http404
    return _act(request, code, entries.call_off)


@login_required
def of_table(request: HttpRequest, code: str) -> HttpResponse:
    """A table's page knows only its own code, which must not give away a private link."""
    shown = Tournament.objects.filter(Q(public=True) | Q(entrants__user=player(request)))
    return redirect(get_object_or_404(shown.distinct(), tables__game__code=code))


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
