"""The parts of a tournament's page that change while it is open.

A list may have a thousand rows, so rows are filled into stencils and not rendered one by one.
"""

from fractions import Fraction
from functools import lru_cache
from typing import Self

from msgspec import Struct

from games.wording import signed
from realtime.regions import Region
from tournaments.models import Entrant

LONG_LISTS_CACHED = 24


class LongList(Region):
    """Hundreds of sockets want the same one at once, and soon after nobody wants it again."""

    __slots__ = ()

    def html(self, language: str) -> str:
        return _long_list_html(self, language)


_long_list_html = lru_cache(maxsize=LONG_LISTS_CACHED)(Region.html)


class Figures(Region, Struct, frozen=True):
    """Big points and game points, as two cells."""

    template = "tournaments/regions/figures.html"
    blanks = ("whole", "points")
    whole: str = ""
    # Apart from the whole, as its decimal mark is the reader's.
    fraction: float = 0
    points: str = ""
    tone: str = ""

    @classmethod
    @lru_cache(maxsize=2048)
    def of(cls, big: Fraction | None, points: int) -> Self:
        tone = "gain" if points > 0 else "loss" if points < 0 else ""
        whole, fraction = ("", 0.0) if big is None else (str(int(big)), float(big % 1))
        return cls(whole, fraction, signed(points), tone)


class StandingRow(Region, Struct, frozen=True):
    template = "tournaments/regions/standing_row.html"
    blanks = ("place", "name", "figures", "town")
    place: str
    name: str
    has_profile: bool
    status: str
    figures: tuple[Figures, ...]
    town: str = ""

    @property
    def note(self) -> object:
        return "" if self.status == Entrant.Status.PLAYING else Entrant.Status(self.status).label


class Standings(LongList, Struct, frozen=True, cache_hash=True):
    template = "tournaments/regions/standings.html"
    blanks = ("rows", "count")
    rows: tuple[StandingRow, ...]
    count: int
    has_results: bool
    # Those that have columns of their own.
    round_numbers: range = range(0)
    # The round and number of each table that is left out for now.
    missing: tuple[tuple[int, int], ...] = ()

    @property
    def is_sequel(self) -> bool:
        return self.round_numbers.start > 1


class SeatRow(Region, Struct, frozen=True):
    template = "tournaments/regions/seat_row.html"
    blanks = ("name", "figures")
    # Empty for a computer player.
    name: str
    absent: bool
    figures: tuple[Figures, ...]


class TableCard(Region, Struct, frozen=True):
    template = "tournaments/regions/table_card.html"
    blanks = ("number", "seats", "url", "deal")
    number: int
    seats: tuple[SeatRow, ...]
    # The deal in play, or 0.
    deal: int
    deals: int
    finished: bool
    url: str
    online: bool


class Tables(LongList, Struct, frozen=True, cache_hash=True):
    template = "tournaments/regions/tables.html"
    blanks = ("tables",)
    code: str
    round: int
    last_round: int
    tables: tuple[TableCard, ...]

    @property
    def round_numbers(self) -> range:
        return range(1, self.last_round + 1)


class Status(Region, Struct, frozen=True):
    template = "tournaments/regions/status.html"
    online: bool
    stage: str
    round: int
    rounds: int
    # What the countdown runs to, in seconds since the epoch.
    until: str
    too_few: bool
    reason: str
    code: str
    # The seconds on a clock that is not running, or None.
    standing_at: int | None
    is_paused: bool


class Winner(Struct, frozen=True):
    place: int
    name: str
    big_points: float
    points: int


class Podium(Region, Struct, frozen=True):
    template = "tournaments/regions/podium.html"
    winners: tuple[Winner, ...]


class PrizeRow(Struct, frozen=True):
    place: int
    name: str
    big_points: float
    points: int
    zoles: int
    # A team's members, or a player's town.
    detail: str


class Prizes(LongList, Struct, frozen=True, cache_hash=True):
    template = "tournaments/regions/prizes.html"
    teams: tuple[PrizeRow, ...]
    categories: tuple[tuple[str, tuple[PrizeRow, ...]], ...]
    zoles: tuple[PrizeRow, ...]


class Report(Region, Struct, frozen=True):
    template = "tournaments/regions/report.html"
    paragraphs: tuple[str, ...]
