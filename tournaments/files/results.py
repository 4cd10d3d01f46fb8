"""Reads a file of results: a line for each player in each round."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.nicks import search_key
from games.wording import signed
from tournaments.files import cells
from tournaments.files.cells import FileError, Row, on_line
from tournaments.rules.big_points import BY_PLACE
from tournaments.rules.standings import Standing, TableResult, standings

COLUMNS = ("round", "table", "player", "points")
MOST_ROUNDS = 99
MOST_POINTS = 9999
# What the optional column `note` can say. Only an online tournament's export needs it.
ABSENT, COMPUTER, DISQUALIFIED = "absent", "computer", "disqualified"

# Without case and diacritics.
_HEADINGS = {
    heading: column
    for column, headings in {
        "round": ("round", "karta", "тур", "раунд"),
        "table": ("table", "galds", "galdins", "стол"),
        "player": ("player", "name", "speletajs", "dalibnieks", "игрок"),
        "points": ("points", "punkti", "mazie punkti", "пункты", "очки"),
        "note": ("note",),
    }.items()
    for heading in headings
}
_NUMBERS = (
    ("round", gettext_lazy("Round"), 1, MOST_ROUNDS),
    ("table", gettext_lazy("Table no."), 1, cells.MOST_ENTRANTS),
    ("points", gettext_lazy("Points"), -MOST_POINTS, MOST_POINTS),
)
# "+6", "−6", "1." and "6,00". Three zeros after the mark could be a thousand, so they are refused.
_WHOLE_NUMBER = re.compile(r"'?(?:\+|([-‐‑‒−–—]))? ?([0-9]{1,9})(?:[.,]0{0,2})?")


@dataclass
class FileTable:
    round: int
    number: int
    # The first of its lines.
    line: int
    players: list[str | None] = field(default_factory=list)
    points: list[int] = field(default_factory=list)
    absent: list[int] = field(default_factory=list)

    def problem(self, text: str, **facts: object) -> str:
        return on_line(self.line, text % {"round": self.round, "table": self.number, **facts})


@dataclass
class Results:
    tables: dict[tuple[int, int], FileTable] = field(default_factory=dict)
    # Each player's name as it was first spelt, by its key.
    names: dict[str, str] = field(default_factory=dict)
    first_lines: dict[str, int] = field(default_factory=dict)
    disqualified: set[str] = field(default_factory=set)

    def standings(self) -> list[Standing[str]]:
        players = sorted(set(self.names.values()) - self.disqualified, key=cells.name_order)
        tables = self.tables.values()
        return standings(
            players, (TableResult(t.round, t.players, t.points, t.absent) for t in tables)
        )


def whole_number(text: str) -> int | None:
    found = _WHOLE_NUMBER.fullmatch(text.strip())
    return int(found[2]) * (-1 if found[1] else 1) if found else None


def respelt(name: str, other: str) -> str:
    text = _("is %(name)s the same as %(other)s? Spell them alike, or tell them apart.")
    return text % {"name": name, "other": other}


def read_results(text: str) -> Results:
    """Raises FileError."""
    if (rows := cells.rows_under_header(text, _HEADINGS, COLUMNS)) is None:
        raise FileError(
            _("No header was found. A line must name the columns: round, table, player, points.")
        )
    results, problems = Results(), list[str]()
    seen: dict[tuple[int, str], int] = {}
    for row in rows:
        if problem := _add(results, row, seen):
            problems.append(on_line(row.line, problem))
        if len(results.names) > cells.MOST_ENTRANTS:
            raise FileError(cells.too_many_entrants())
        if len(problems) == cells.PROBLEMS_SHOWN:
            break
    # A line that was not understood would also spoil its table's sum.
    problems = problems or [p for table in results.tables.values() if (p := _check(table))]
    problems = problems or list(_respellings(seen))
    if problems or not results.tables:
        raise FileError(*problems or [_("There are no results under the header.")])
    return results


def _add(results: Results, row: Row, seen: dict[tuple[int, str], int]) -> str | None:
    """Put a line at its table, or say what is wrong with it."""
    if row.overflows:
        return _("it has more cells than the header. Put a name with a comma in quotes.")
    numbers = []
    for column, label, low, high in _NUMBERS:
        number = whole_number(row.cells[column])
        if number is None or not low <= number <= high:
            facts = {"column": label, "low": low, "high": high, "text": row.cells[column][:30]}
            return (
                _("%(column)s must be a whole number from %(low)s to %(high)s, not “%(text)s”.")
                % facts
            )
        numbers.append(number)
    round_number, table_number, points = numbers
    typed, notes = cells.from_text(row.cells["player"]), _notes(row)
    if problem := cells.name_problem(typed):
        return problem
    name = None if COMPUTER in notes else results.names.setdefault(cells.name_key(typed), typed)
    if name and (first := seen.setdefault((round_number, name), row.line)) != row.line:
        facts = {"name": name, "round": round_number, "line": first}
        return _("%(name)s is in round %(round)s twice, first on line %(line)s.") % facts
    if name:
        results.first_lines.setdefault(name, row.line)
    if name and DISQUALIFIED in notes:
        results.disqualified.add(name)
    new_table = FileTable(round_number, table_number, row.line)
    table = results.tables.setdefault((round_number, table_number), new_table)
    if ABSENT in notes:
        table.absent.append(len(table.players))
    table.players.append(name)
    table.points.append(points)
    return None


def _notes(row: Row) -> set[str]:
    """Someone's own remark, such as "absent for one deal", changes nothing."""
    words = set(row.cells.get("note", "").casefold().split())
    return words if words <= {ABSENT, COMPUTER, DISQUALIFIED} else set()


def _respellings(lines: dict[tuple[int, str], int]) -> Iterator[str]:
    """Janis and Jānis are two people only if some round has both. `lines` go by round and name."""
    spellings: defaultdict[str, dict[str, dict[int, int]]] = defaultdict(dict)
    plain = cache(search_key)
    for (round_number, name), line in lines.items():
        spellings[plain(name)].setdefault(name, {})[round_number] = line
    for alike in spellings.values():
        (first, first_rounds), *others = alike.items()
        for name, rounds in others:
            if rounds.keys().isdisjoint(first_rounds):
                yield on_line(min(rounds.values()), respelt(name, first))


def _check(table: FileTable) -> str | None:
    if len(table.players) not in BY_PLACE:
        text = _("table %(table)s of round %(round)s must have 3 to 5 players, not %(count)s.")
        return table.problem(text, count=len(table.players))
    if total := sum(table.points):
        text = _("the points at table %(table)s of round %(round)s sum to %(sum)s, not to zero.")
        return table.problem(text, sum=signed(total))
    return None
