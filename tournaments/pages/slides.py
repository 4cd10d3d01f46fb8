"""What a projector shows: lists that are read from the back of a room, a screenful at a time."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from msgspec import Struct

from tournaments.files.cells import name_order
from tournaments.models import Tournament
from tournaments.pages.overview import Overview
from tournaments.pages.regions import Figures, LongList, TableCard

Stage = Tournament.Stage
COLUMNS = 3
ROWS = 17
# A short list has fewer and larger rows, down to this many.
FEWEST_ROWS = 10


class Seat(NamedTuple):
    name: str
    table: int


class SlideRow(Struct, frozen=True):
    place: str
    name: str
    figures: tuple[Figures, ...] = ()
    table: int = 0


class Slide(Struct, frozen=True):
    kind: str
    number: int
    count: int
    columns: tuple[tuple[SlideRow, ...], ...]


class Slides(LongList, Struct, frozen=True, cache_hash=True):
    template = "tournaments/regions/slides.html"
    slides: tuple[Slide, ...]


def seats_by_name(cards: Sequence[TableCard], by_surname: bool = False) -> list[Seat]:
    """From A to Z. The surname is taken to be the last word, short of any in brackets."""
    seats = (
        Seat(s.name, card.number) for card in cards for s in card.seats if s.name and not s.absent
    )
    if by_surname:
        seats = (Seat(_surname_first(seat.name), seat.table) for seat in seats)
    return sorted(seats, key=lambda seat: name_order(seat.name))


def slides_of(shown: Overview) -> Slides:
    """Until a round's clock starts, everyone is looking for their table, and it shows no more."""
    status, slides = shown.status, list[Slide]()
    if status.stage == Stage.PLANNED and not shown.standings.rows:
        slides.append(Slide("entrants", 1, 1, columns=()))
    if status.stage == Stage.PLAYING:
        seats = seats_by_name(shown.tables.tables)
        slides += _paged("seats", [SlideRow("", seat.name, table=seat.table) for seat in seats])
    is_seating = status.standing_at is not None and not status.is_paused
    if status.stage != Stage.PLAYING or (shown.standings.has_results and not is_seating):
        rows = [SlideRow(row.place, row.name, row.figures) for row in shown.standings.rows]
        slides += _paged("standings" if shown.standings.has_results else "entrants", rows)
    if status.stage != Stage.PLAYING:
        teams = (team.total for team in shown.scores.teams if team.total.has_played)
        rows = [
            SlideRow(str(t.place), t.player, (Figures.of(t.big_points, t.points),)) for t in teams
        ]
        slides += _paged("teams", rows)
    return Slides(tuple(slides))


def _paged(kind: str, rows: Sequence[SlideRow]) -> Iterator[Slide]:
    """Evenly, so that no slide is left with a row or two."""
    count = ceil(len(rows) / (COLUMNS * ROWS))
    for number in range(count):
        own = rows[number * len(rows) // count : (number + 1) * len(rows) // count]
        height = max(ceil(len(own) / COLUMNS), FEWEST_ROWS)
        columns = tuple(tuple(own[at : at + height]) for at in range(0, len(own), height))
        yield Slide(kind, number + 1, count, columns)


def _surname_first(label: str) -> str:
    name, bracket, detail = label.partition(" (")
    *first, last = name.split() or [""]
    return " ".join([last, *first]) + bracket + detail
