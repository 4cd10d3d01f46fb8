"""What was read from a list or a file, for the desk to check before anything is stored.

Meanwhile the file travels in the page's own form, as it may hold phone numbers.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import ClassVar

from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from accounts.models import User
from tournaments.files.cells import FileError, whole_number
from tournaments.files.columns import PERSON, RESULT, Layout
from tournaments.files.names import guess_names, read_names
from tournaments.files.people import Roll
from tournaments.files.results import Results, guess_results, names_its_rounds, read_results
from tournaments.files.sources import CODE_PAGES, Grid, Source
from tournaments.models import Tournament
from tournaments.real import entrants, importing, matching
from tournaments.real.matching import LEFT_OUT, NEW, Match
from tournaments.scores import listed_people

# Under the site's limit for one field.
PIECE_LENGTH = 30_000
CARRIED_FOR = timedelta(hours=12)
MOST_QUESTIONS = 300
CELLS_SHOWN = 4
FIRST_ROWS_OFFERED = 12
ROLE_LABELS = {
    "": gettext_lazy("Not needed"),
    "name": gettext_lazy("Name"),
    "surname": gettext_lazy("Surname"),
    "town": gettext_lazy("Town"),
    "team": gettext_lazy("Team"),
    "category": gettext_lazy("Category"),
    "round": gettext_lazy("Round"),
    "table": gettext_lazy("Table no."),
    "points": gettext_lazy("Points"),
    "zoles": gettext_lazy("Zoles"),
    "note": pgettext_lazy("a column", "Note"),
}
ALPHABETS = dict(
    zip(CODE_PAGES, (gettext_lazy("Latvian letters"), gettext_lazy("Russian letters")), strict=True)
)
_SALT = "tournaments.reviewing"


@dataclass(frozen=True)
class Column:
    heading: str
    round: int
    cells: list[str]
    role: str


def packed(source: Source) -> list[str]:
    """For hidden fields. Signed, so that nothing but the site's own packing is ever unpacked."""
    text = signing.dumps([source.data.decode("latin-1"), source.sheets], salt=_SALT, compress=True)
    return [text[at : at + PIECE_LENGTH] for at in range(0, len(text), PIECE_LENGTH)]


def unpacked(pieces: list[str]) -> Source:
    """Raises FileError."""
    try:
        data, sheets = signing.loads("".join(pieces), salt=_SALT, max_age=CARRIED_FOR)
    except signing.BadSignature:
        raise FileError(_("This page is too old. Choose the file again.")) from None
    return Source(data.encode("latin-1"), sheets)


class Review(ABC):
    roles: ClassVar[tuple[str, ...]]

    def __init__(self, tournament: Tournament, source: Source, said: QueryDict) -> None:
        """`said` is what the desk has chosen so far. Raises FileError if nothing can be shown."""
        self.tournament, self.source, self.said = tournament, source, said
        encoding = said.get("encoding", "")
        guesses = [self.guess(one) for one in source.grids(encoding * (encoding in CODE_PAGES))]
        self.sheets = [guess.grid.sheet for guess in guesses]
        chosen = [guess for guess in guesses if guess.grid.sheet == said.get("sheet")]
        self.layout = self._as_corrected((chosen or sorted(guesses, key=self._unlikeness))[0])
        self.list_stamp = entrants.list_stamp(tournament)
        self.matches: list[Match] = []
        self.problems: list[str] = []
        try:
            self.matches = self.read(Roll(listed_people(tournament)))
        except FileError as error:
            self.problems = list(error.problems)
        if len(self.questions) > MOST_QUESTIONS:
            self.matches, self.problems = [], [_("Too many names are in doubt. Check the columns.")]
        for match in self.questions:
            match.take_answer(said)

    @abstractmethod
    def guess(self, grid: Grid) -> Layout: ...

    @abstractmethod
    def read(self, roll: Roll) -> list[Match]:
        """Raises FileError."""

    @abstractmethod
    def store(self, by: User) -> str:
        """Returns what to tell the desk. Raises FileError or RefusedError."""

    @property
    def questions(self) -> list[Match]:
        return [match for match in self.matches if match.choices]

    @property
    def is_plain(self) -> bool:
        return self.layout.is_plain and len(self.sheets) == 1 and not self.questions

    @property
    def is_settled(self) -> bool:
        """Nothing is in doubt, or the desk has seen this very reading and answered all."""
        if self.problems or not all(match.answer for match in self.matches):
            return False
        if "seen" not in self.said:
            return self.is_plain
        return "store" in self.said and self.said["seen"] == self.stamp

    @property
    def stamp(self) -> str:
        roles = ",".join(self.layout.roles)
        return f"{self.grid_stamp}/{self.layout.start}/{roles}/{self.list_stamp}"

    @property
    def grid_stamp(self) -> str:
        return f"{self.layout.grid.sheet}/{self.layout.grid.encoding}"

    @property
    def pieces(self) -> list[str]:
        return packed(self.source)

    @property
    def role_choices(self) -> list[tuple[str, object]]:
        return [(role, ROLE_LABELS[role]) for role in ("", *self.roles)]

    @property
    def alphabets(self) -> dict[str, object]:
        return dict(ALPHABETS) if self.layout.grid.encoding in CODE_PAGES else {}

    @property
    def first_rows(self) -> Iterator[tuple[int, str]]:
        for row in self.layout.grid.rows[: max(FIRST_ROWS_OFFERED, self.layout.start + 1)]:
            yield row.line, " · ".join(filter(None, row.cells))

    @property
    def columns(self) -> Iterator[Column]:
        layout = self.layout
        header = layout.header.cells + [""] * len(layout.roles)
        rows = [row.cells for row in layout.grid.rows[layout.start :][: 10 * CELLS_SHOWN]]
        for at, role in enumerate(layout.roles):
            cells = [row[at] for row in rows if at < len(row) and row[at]]
            yield Column(header[at], layout.rounds[at], cells[:CELLS_SHOWN], role)

    def _unlikeness(self, guess: Layout) -> tuple[bool, bool]:
        return "points" in self.roles and "points" not in guess.roles, not guess.start

    def _as_corrected(self, guess: Layout) -> Layout:
        self.layout, roles = guess, self.said.getlist("role")
        start = whole_number(self.said.get("start", "")) or 0
        fits = len(roles) == len(guess.roles) and {*roles} <= {"", *self.roles}
        if not fits or self.said.get("grid") != self.grid_stamp:
            return guess
        return guess.corrected(
            start if start in range(len(guess.grid.rows)) else guess.start, roles
        )


class NamesReview(Review):
    roles = PERSON

    def guess(self, grid: Grid) -> Layout:
        return guess_names(grid)

    def read(self, roll: Roll) -> list[Match]:
        return matching.match_names(read_names(self.layout), roll)

    def store(self, by: User) -> str:
        kept = [match for match in self.matches if match.answer != LEFT_OUT]
        entrants.admit(
            self.tournament, [(one.person, one.entrant) for one in kept], self.list_stamp
        )
        count = sum(match.answer == NEW for match in kept)
        told = ngettext("%(count)s entrant added.", "%(count)s entrants added.", count)
        told %= {"count": count}
        if known := [match.person.name for match in kept if match.entrant]:
            names = ", ".join(known[:10]) + "…" * (len(known) > 10)
            told += " " + _("Already on the list: %(names)s.") % {"names": names}
        return told


class ResultsReview(Review):
    roles = PERSON + RESULT
    results: Results | None = None

    def guess(self, grid: Grid) -> Layout:
        return guess_results(grid)

    def read(self, roll: Roll) -> list[Match]:
        self.results = read_results(self.layout, self.only_round)
        return matching.match_results(self.results, roll)

    @property
    def round_numbers(self) -> list[int]:
        return sorted({number for number, _table in self.results.tables}) if self.results else []

    @property
    def only_round(self) -> int:
        """Of a file that names none: the desk's choice, else the one in play or the next."""
        if names_its_rounds(self.layout):
            return 0
        is_playing = self.tournament.stage == Tournament.Stage.PLAYING
        said = whole_number(self.said.get("round", "")) or 0
        return said if said > 0 else self.tournament.round + (not is_playing)

    @property
    def is_plain(self) -> bool:
        return super().is_plain and not self.only_round

    def store(self, by: User) -> str:
        assert self.results is not None
        importing.import_results(self.tournament, self.results, self.matches, self.list_stamp, by)
        return _("The results are imported.")
