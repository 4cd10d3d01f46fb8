"""The grid that takes a round's totals. Each table in it is a form of its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.http import player
from tournaments.files.results import NO_SHOW_MARKS
from tournaments.models import RoundTable, Tournament
from tournaments.pages import overview
from tournaments.real import results
from tournaments.real.forms import TotalsForm
from tournaments.real.results import OtherResultError, OtherSeatsError, Totals
from tournaments.real.views.door import at_desk, to_desk
from tournaments.refusals import RefusedError
from tournaments.rules.seating import MOST_PLAYERS
from tournaments.scores import Naming


class SeatCells(NamedTuple):
    name: str
    points: str
    zoles: str


@dataclass(frozen=True)
class GridCard:
    table: RoundTable
    names: list[str]
    problem: str = ""
    # What was refused, to be shown again.
    typed: Mapping[str, Any] | None = None
    # The stamp that came with it, so that a rival result is still noticed after a typo.
    seen: str | None = None
    # Someone else's result is stored, and saving again replaces it.
    is_rival: bool = False

    @property
    def seats_stamp(self) -> str:
        return results.seats_stamp(self.table)

    @property
    def totals_stamp(self) -> str:
        return Totals.of(self.table).stamp if self.seen is None else self.seen

    @property
    def may_use_sheet(self) -> bool:
        return results.may_return_to_sheet(self.table)

    @property
    def stored(self) -> list[SeatCells]:
        points, absent, zoles = Totals.of(self.table)
        shown = [str(own) for own in points] or [""] * len(self.names)
        return [
            SeatCells(
                name,
                NO_SHOW_MARKS[0] if seat in absent and shown[seat] in ("", "0") else shown[seat],
                str(zoles[seat] or "") if zoles else "",
            )
            for seat, name in enumerate(self.names)
        ]

    @property
    def seats(self) -> list[SeatCells]:
        if (typed := self.typed) is None:
            return self.stored
        return [
            SeatCells(name, typed.get(f"seat{seat}", "")[:10], typed.get(f"zoles{seat}", "")[:10])
            for seat, name in enumerate(self.names)
        ]


@at_desk
def grid(request: HttpRequest, tournament: Tournament, round_number: int) -> HttpResponse:
    if request.GET.get("stamp") == str(tournament.version):
        return HttpResponse(status=204)
    if not (cards := _cards(tournament, round_number)):
        if "stamp" in request.GET:
            return HttpResponse(status=204)
        messages.error(request, _("That round's seating has been taken back."))
        return to_desk(tournament)
    return _page(request, tournament, round_number, cards)


@at_desk
def totals(
    request: HttpRequest, tournament: Tournament, round_number: int, number: int
) -> HttpResponse:
    """The script gets the table's card as its answer, and a plain form the grid."""
    in_grid = reverse(
        "tournaments:grid", args=[tournament.code, round_number], fragment=f"table-{number}"
    )
    if request.method != "POST":
        return redirect(in_grid)
    card = _save(request, tournament, round_number, number)
    if request.headers.get("X-Requested-With") == "fetch":
        context = {"tournament": tournament, "card": card, "lost": _lost(request)}
        return render(request, "tournaments/real/grid_card.html", context)
    if card is None:
        messages.error(request, _lost(request))
        return to_desk(tournament)
    return _page(request, tournament, round_number, [card]) if card.problem else redirect(in_grid)


def _save(
    request: HttpRequest, tournament: Tournament, round_number: int, number: int
) -> GridCard | None:
    """The table as it is afterwards, or None if there is none."""

    def latest(**refusal: Any) -> GridCard | None:
        found = _cards(Tournament.objects.get(pk=tournament.pk), round_number, number=number)
        return GridCard(found[0].table, found[0].names, **refusal) if found else None

    if (card := latest()) is None:
        return None
    stamps = request.POST.get("seats", ""), request.POST.get("seen", "")
    form = TotalsForm(request.POST, card.names)
    try:
        if stamps[0] != card.seats_stamp:
            raise OtherSeatsError
        if "use_sheet" in request.POST:
            results.return_to_sheet(card.table, *stamps, player(request))
        elif form.is_valid():
            results.type_totals(card.table, form.totals, *stamps, player(request))
        else:
            return latest(problem=form.problem, typed=request.POST, seen=stamps[1])
    except OtherSeatsError:
        return latest(problem=_lost(request))
    except OtherResultError:
        problem = _("Someone else has just changed this table. It now has:")
        return latest(problem=problem, typed=request.POST, is_rival=True)
    except RefusedError as refusal:
        return latest(problem=str(refusal), typed=request.POST, seen=stamps[1])
    return latest()


def _lost(request: HttpRequest) -> str:
    typed = filter(None, (request.POST.get(f"seat{seat}", "")[:10] for seat in range(MOST_PLAYERS)))
    text = _("The seats have changed since this page was opened, so %(points)s were not saved.")
    return text % {"points": ", ".join(typed)}


def _cards(tournament: Tournament, round_number: int, **only: int) -> list[GridCard]:
    if round_number > tournament.round:
        return []
    tables = list(tournament.tables.filter(round=round_number, **only).select_related("sheet"))
    return [GridCard(table, overview.names_at(table, Naming.AS_TYPED)) for table in tables]


def _page(
    request: HttpRequest, tournament: Tournament, round_number: int, cards: list[GridCard]
) -> HttpResponse:
    context = {"tournament": tournament, "round": round_number, "cards": cards}
    return render(request, "tournaments/real/grid.html", context)
