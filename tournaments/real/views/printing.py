"""What the desk prints for each table. Both hold the keys to the tables' sheets."""

from dataclasses import dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments.models import Tournament
from tournaments.pages import overview
from tournaments.real.views.door import at_desk
from tournaments.rules.seating import FEWEST_PLAYERS
from tournaments.rules.sheet import playing_seats
from tournaments.scores import Naming

# A shorter round gets blank rows, so that no row is a hand high.
FEWEST_ROWS = 12


@dataclass(frozen=True)
class Paper:
    number: int
    # Of those who came.
    names: list[str]
    link: str
    deals: int

    @property
    def spare_rows(self) -> range:
        return range(FEWEST_ROWS - self.deals)

    @property
    def rows(self) -> list[list[tuple[bool, bool]]]:
        """For each deal and seat: whether it deals, and whether it sits out."""
        size = len(self.names)
        return [
            [
                (seat == deal % size, seat not in playing_seats(size, deal % size))
                for seat in range(size)
            ]
            for deal in range(self.deals)
        ]


@require_safe
@at_desk
def cards(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """A card for each table, with its players and the QR code of its sheet."""
    return _print(request, tournament, "tournaments/real/cards.html")


@require_safe
@at_desk
def score_sheets(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _print(request, tournament, "tournaments/real/score_sheets.html")


def _print(request: HttpRequest, tournament: Tournament, template: str) -> HttpResponse:
    papers = []
    for table in tournament.tables.filter(round=tournament.round).select_related("sheet"):
        if table.sheet and len(table.present) >= FEWEST_PLAYERS:
            link = request.build_absolute_uri(table.sheet.get_absolute_url())
            names = overview.names_on_sheet(table, Naming.AS_TYPED)
            papers.append(Paper(table.number, names, link, tournament.deals))
    return render(request, template, {"tournament": tournament, "papers": papers})
