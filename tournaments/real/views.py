"""The organiser's pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.http import player
from accounts.limits import Limit, allow
from tournaments.files.cells import FileError
from tournaments.files.results import whole_number
from tournaments.models import Change, Entrant, Sheet, Tournament
from tournaments.pages import overview
from tournaments.real import entrants, importing, results, rounds
from tournaments.real.forms import (
    EntrantForm,
    ImportForm,
    NamesForm,
    RealTournamentForm,
    TotalsForm,
)
from tournaments.refusals import RefusedError, count_new_tournament, why_not_organise
from tournaments.rules.seating import FEWEST_PLAYERS
from tournaments.scores import Scores

IMPORTS = Limit("result-imports", count=20, seconds=600)
CHANGES_SHOWN = 100
ROUND_STEPS = {
    "start": rounds.start_next,
    "clock": rounds.restart_clock,
    "take_back": rounds.take_back,
    "remove": rounds.remove_imported,
    "finish": rounds.finish,
}


@login_required
def new(request: HttpRequest) -> HttpResponse:
    user = player(request)
    draft = Tournament(online=False, rated=False, organiser=user)
    form = RealTournamentForm(_posted(request), instance=draft)
    if form.is_valid():
        with _reporting_to(form):
            count_new_tournament(user)
            return _to_desk(form.save())
    context = {"form": form, "refusal": why_not_organise(user)}
    return render(request, "tournaments/new.html", context)


@require_safe
@never_cache
@login_required
def desk(request: HttpRequest, code: str) -> HttpResponse:
    tournament = _own(request, code)
    if request.GET.get("stamp") == str(tournament.version):
        return HttpResponse(status=204)
    return _desk(request, tournament)


@require_POST
@login_required
def admit(request: HttpRequest, code: str) -> HttpResponse:
    tournament, form = _own(request, code), NamesForm(request.POST, request.FILES)
    if form.is_valid():
        with _reporting_to(form):
            if known := entrants.admit(tournament, form.cleaned_data["names"]):
                names = ", ".join(known[:10]) + "…" * (len(known) > 10)
                messages.info(request, _("Already on the list: %(names)s.") % {"names": names})
            return _to_desk(tournament)
    return _desk(request, tournament, names_form=form)


@require_POST
@login_required
def import_results(request: HttpRequest, code: str) -> HttpResponse:
    tournament, form = _own(request, code), ImportForm(request.POST, request.FILES)
    if not allow(IMPORTS, player(request).pk):
        messages.error(request, _("Too many files at once. Try again in ten minutes."))
        return _to_desk(tournament)
    if form.is_valid():
        with _reporting_to(form):
            importing.import_results(tournament, form.cleaned_data["results"], player(request))
            messages.success(request, _("The results are imported."))
            return _to_desk(tournament)
    return _desk(request, tournament, import_form=form)


@require_POST
@login_required
def step(request: HttpRequest, code: str, seen: int) -> HttpResponse:
    tournament = _own(request, code)
    if act := ROUND_STEPS.get(request.POST.get("step", "")):
        with _reporting_on_page(request):
            act(tournament, seen)
    return _to_desk(tournament)


@login_required
def entrant(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    tournament = _own(request, code)
    found = get_object_or_404(tournament.entrants, pk=pk)
    if "playing" in request.POST:
        entrants.set_playing(tournament, pk, request.POST["playing"] == "yes")
        return _to_desk(tournament)
    form = EntrantForm(_posted(request), initial={"name": found.name})
    if form.is_valid():
        with _reporting_to(form):
            entrants.rename(tournament, pk, form.cleaned_data["name"])
            return _to_desk(tournament)
    return render(
        request, "tournaments/real/entrant.html", {"tournament": tournament, "form": form}
    )


@never_cache
@login_required
def totals(request: HttpRequest, code: str, round_number: int, number: int) -> HttpResponse:
    tournament = _own(request, code)
    table = get_object_or_404(tournament.tables, round=round_number, number=number)
    if "use_sheet" in request.POST:
        with _reporting_on_page(request):
            results.return_to_sheet(table, player(request))
        return _to_desk(tournament)
    form = TotalsForm(
        _posted(request), results.names_at(table), table.points if table.finished else ()
    )
    if form.is_valid():
        with _reporting_to(form):
            results.type_totals(table, form.points, player(request))
            return _to_desk(tournament)
    context: dict[str, Any] = {"tournament": tournament, "table": table, "form": form}
    context["may_use_sheet"] = results.may_return_to_sheet(table)
    return render(request, "tournaments/real/totals.html", context)


@require_safe
@never_cache
@login_required
def cards(request: HttpRequest, code: str) -> HttpResponse:
    """A card to print for each table, with its players and the QR code of its sheet."""
    tournament = _own(request, code)
    sheets = Sheet.objects.filter(table__tournament=tournament, table__round=tournament.round)
    links = {
        sheet.table.number: request.build_absolute_uri(sheet.get_absolute_url())
        for sheet in sheets.select_related("table")
    }
    tables = overview.load(tournament).tables.tables
    shown = [(table, links[table.number]) for table in tables if table.number in links]
    return render(
        request, "tournaments/real/cards.html", {"tournament": tournament, "cards": shown}
    )


@require_POST
@login_required
def delete(request: HttpRequest, code: str) -> HttpResponse:
    rounds.delete(_own(request, code))
    return redirect("tournaments:index")


def _desk(request: HttpRequest, tournament: Tournament, **bound: forms.Form) -> HttpResponse:
    changes = Change.objects.filter(table__tournament=tournament).select_related("table", "by")
    # Before the players, so that each of its seats has a name.
    latest = list(changes.order_by("-pk")[:CHANGES_SHOWN])
    players = Scores.of(tournament).players
    shown = overview.load(tournament)
    asked = whole_number(request.GET.get("round", "")) or 0
    earlier = 0 < asked < tournament.round
    tables = overview.tables_of(tournament, asked, shown.scores) if earlier else shown.tables
    kept = tournament.tables.filter(round=tables.round, typed=False)
    keys = dict(kept.values_list("number", "sheet__key"))
    playing = sum(each.status == Entrant.Status.PLAYING for each in players.values())
    context = {
        "tournament": tournament,
        "overview": shown,
        "shown_round": tables,
        "desk_cards": [(card, keys.get(card.number)) for card in tables.tables],
        "may_start": playing >= FEWEST_PLAYERS,
        "players": players,
        "may_take_back": rounds.may_take_back(tournament),
        "may_remove": rounds.is_imported(tournament),
        "changes": [
            (change, _changed_seats(change, [players[pk].name for pk in change.table.players]))
            for change in latest
        ],
        "link": request.build_absolute_uri(tournament.get_absolute_url()),
        "names_form": NamesForm(),
        "import_form": ImportForm(),
    }
    return render(request, "tournaments/real/desk.html", context | bound)


def _changed_seats(change: Change, names: list[str]) -> list[tuple[str, int | None, int | None]]:
    blank = [None] * len(names)
    seats = zip(names, change.before or blank, change.after or blank, strict=True)
    return [(name, before, after) for name, before, after in seats if before != after]


def _own(request: HttpRequest, code: str) -> Tournament:
    return get_object_or_404(Tournament, code=code, online=False, organiser=player(request))


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _to_desk(tournament: Tournament) -> HttpResponse:
    return redirect("tournaments:desk", tournament.code)


@contextmanager
def _reporting_on_page(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        messages.error(request, str(refusal))


@contextmanager
def _reporting_to(form: forms.BaseForm) -> Iterator[None]:
    try:
        yield
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
    except FileError as error:
        form.add_error(None, forms.ValidationError(list(error.problems)))
