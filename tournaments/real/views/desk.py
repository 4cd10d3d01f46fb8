"""The desk itself, its rounds and its terms."""

from copy import copy

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.http import player
from tournaments.access import Role, role_of
from tournaments.files.cells import whole_number
from tournaments.models import Entrant, Tournament
from tournaments.pages import overview
from tournaments.real import helpers, log, rounds, terms
from tournaments.real.forms import HelperForm, ImportForm, NamesForm, RealTournamentForm, TermsForm
from tournaments.real.views.door import at_desk, posted, reporting_on_page, reporting_to, to_desk
from tournaments.refusals import count_new_tournament, why_not_organise
from tournaments.rules.seating import FEWEST_PLAYERS
from tournaments.scores import Naming

ROUND_STEPS = {
    "start": rounds.draw_next,
    "start_clock": rounds.start_clock,
    "pause_clock": rounds.pause_clock,
    "reset_clock": rounds.reset_clock,
    "take_back": rounds.take_back,
    "remove": rounds.remove_imported,
    "finish": rounds.finish,
}


@login_required
def new(request: HttpRequest) -> HttpResponse:
    user = player(request)
    draft = Tournament(online=False, rated=False, organiser=user)
    form = RealTournamentForm(posted(request), instance=draft)
    if form.is_valid():
        with reporting_to(form):
            count_new_tournament(user)
            return to_desk(form.save())
    context = {"form": form, "refusal": why_not_organise(user)}
    return render(request, "tournaments/new.html", context)


@require_safe
@at_desk
def desk(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.GET.get("stamp") == str(tournament.version):
        return HttpResponse(status=204)
    shown = overview.load(tournament, Naming.AS_TYPED)
    players, in_public = shown.scores.players, overview.scores_of(tournament).players
    asked = whole_number(request.GET.get("round", "")) or 0
    earlier = 0 < asked < tournament.round
    tables = overview.tables_of(tournament, asked, shown.scores) if earlier else shown.tables
    rows = {
        row.number: row
        for row in tournament.tables.filter(round=tables.round).select_related("sheet")
    }
    playing = sum(each.status == Entrant.Status.PLAYING for each in players.values())
    context = {
        "tournament": tournament,
        "overview": shown,
        "shown_round": tables,
        "desk_cards": [
            (card, row, list(zip(card.seats, row.players, strict=False)))
            for card in tables.tables
            if (row := rows.get(card.number))
        ],
        "may_start": playing >= FEWEST_PLAYERS,
        "players": players,
        "masked": {
            pk for pk, own in players.items() if in_public.get(pk, own).person != own.person
        },
        "may_take_back": rounds.may_take_back(tournament),
        "may_remove": rounds.is_imported(tournament),
        "log": log.latest(tournament, {pk: own.name for pk, own in players.items()}),
        "link": request.build_absolute_uri(tournament.get_absolute_url()),
        "names_form": NamesForm(),
        "import_form": ImportForm(),
    }
    return render(request, "tournaments/real/desk.html", context)


@require_POST
@at_desk
def step(request: HttpRequest, tournament: Tournament, seen: int) -> HttpResponse:
    if act := ROUND_STEPS.get(request.POST.get("step", "")):
        with reporting_on_page(request):
            act(tournament, seen, player(request))
    return to_desk(tournament)


@at_desk
def settings(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = _terms_form(tournament, posted(request))
    if form.is_valid():
        with reporting_to(form):
            terms.correct(tournament, form.corrections, player(request))
            return to_desk(tournament)
    return _settings_page(request, tournament, form, HelperForm())


@require_POST
@at_desk
def change_helpers(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    user, leaver = player(request), whole_number(request.POST.get("remove", ""))
    if leaver == user.pk:
        helpers.remove(tournament, user.pk)
        return redirect("tournaments:index")
    _require_organiser(request, tournament)
    back, form = redirect("tournaments:settings", tournament.code), HelperForm(request.POST)
    if leaver:
        helpers.remove(tournament, leaver)
        return back
    if form.is_valid():
        with reporting_to(form):
            helpers.add(tournament, form.cleaned_data["nick"], user)
            return back
    return _settings_page(request, tournament, _terms_form(tournament, None), form)


@require_POST
@at_desk
def delete(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    _require_organiser(request, tournament)
    rounds.delete(tournament)
    return redirect("tournaments:index")


def _terms_form(tournament: Tournament, data: object) -> TermsForm:
    # A copy, as a form writes on its instance even what is then refused.
    form = TermsForm(data, instance=copy(tournament))
    if terms.play_has_begun(tournament):
        # Disabled only on a page that shows them so. An older page's change is refused.
        for name in terms.OF_SHEETS:
            form.fields[name].disabled = name not in form.data
    return form


def _settings_page(
    request: HttpRequest, tournament: Tournament, form: TermsForm, helper_form: HelperForm
) -> HttpResponse:
    context = {
        "tournament": tournament,
        "form": form,
        "helper_form": helper_form,
        "helpers": tournament.helpers.order_by("username"),
        "is_organiser": role_of(request.user, tournament) is Role.ORGANISER,
    }
    return render(request, "tournaments/real/settings.html", context)


def _require_organiser(request: HttpRequest, tournament: Tournament) -> None:
    if role_of(request.user, tournament) is not Role.ORGANISER:
        raise PermissionDenied
