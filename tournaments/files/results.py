"""Reads a file of results: a line for each player in each round, or for each player in all."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.nicks import search_key
from games.wording import signed
from tournaments.files import cells, people
from tournaments.files.cells import FileError, name_key, on_line, whole_number
from tournaments.files.columns import OF_A_ROUND, PERSON, RESULT, Layout
from tournaments.files.headings import UNUSED, heading
from tournaments.files.people import Person
from tournaments.files.sources import Grid, Row
from tournaments.rules.big_points import BY_PLACE
from tournaments.rules.standings import Standing, TableResult, standings

COLUMNS = ("round", "table", "player", "points")
MOST_ROUNDS = 99
MOST_POINTS = 9999
MOST_ZOLES = 48
# What the optional column `note` can say.
ABSENT, COMPUTER, DISQUALIFIED = "absent", "computer", "disqualified"
# Stands for the points of someone who never came, in either alphabet.
NO_SHOW_MARKS = ("x", "х")

_NOTES = {
    search_key(word): note
    for note, words in {
        ABSENT: (ABSENT, "neieradās", "неявка"),
        COMPUTER: (COMPUTER, "dators", "компьютер"),
        DISQUALIFIED: (DISQUALIFIED, "diskvalifikācija", "дисквалификация"),
    }.items()
    for word in words
}
_NUMBERS = (
    ("round", gettext_lazy("Round"), 1, MOST_ROUNDS),
    ("table", gettext_lazy("Table no."), 1, cells.MOST_ENTRANTS),
    ("points", gettext_lazy("Points"), -MOST_POINTS, MOST_POINTS),
    ("zoles", gettext_lazy("Zoles"), 0, MOST_ZOLES),
)


@dataclass
class FileTable:
    round: int
    number: int
    # The first of its lines.
    line: int
    # Their labels, and None for a computer player.
    players: list[str | None] = field(default_factory=list)
    points: list[int] = field(default_factory=list)
    absent: list[int] = field(default_factory=list)
    zoles: list[int] = field(default_factory=list)

    def problem(self, text: str, **facts: object) -> str:
        return on_line(self.line, text % {"round": self.round, "table": self.number, **facts})


@dataclass
class Results:
    tables: dict[tuple[int, int], FileTable] = field(default_factory=dict)
    # These go by a player's label: their name as first spelt, and for namesakes a little more.
    people: dict[str, Person] = field(default_factory=dict)
    first_lines: dict[str, int] = field(default_factory=dict)
    disqualified: set[str] = field(default_factory=set)
    # The roles of the file's columns.
    columns: set[str] = field(default_factory=set)

    def standings(self) -> list[Standing[str]]:
        players = sorted(self.people.keys() - self.disqualified, key=cells.name_order)
        tables = self.tables.values()
        return standings(
            players, (TableResult(t.round, t.players, t.points, t.absent, t.zoles) for t in tables)
        )


class _Seat(NamedTuple):
    """One player in one round."""

    line: int
    person: Person
    notes: set[str]
    round: int
    table: int
    points: int
    zoles: int


def guess_results(grid: Grid) -> Layout:
    return Layout.guess(grid, PERSON + RESULT)


def names_its_rounds(layout: Layout) -> bool:
    """Not so for one round's results with no word of which round it is."""
    return "round" in layout.roles or any(layout.rounds) or layout.roles.count("points") > 1


def read_results(layout: Layout, only_round: int = 0) -> Results:
    """`only_round` is that of a file that names none. Raises FileError."""
    roles = set(layout.roles)
    is_whole = {"table", "points"} <= roles and roles & {"name", "surname"}
    if not is_whole or not (only_round or names_its_rounds(layout)):
        if layout.start and "points" in roles and "table" not in roles:
            raise FileError(_("No column has the table's number, which big points depend on."))
        raise FileError(
            _("No header was found. A line must name the columns: round, table, player, points.")
        )
    is_wide = "round" not in roles
    layout.refuse_repeats(("name", "surname", "town", "team", *(() if is_wide else RESULT)))
    seats = _seats(layout, _columns_by_round(layout, only_round) if is_wide else {})
    results = Results(columns=roles)
    # A line that was not understood would also spoil its table's sum.
    _refuse(_fill(results, seats, is_wide))
    _refuse(problem for table in results.tables.values() if (problem := _check(table)))
    _refuse(_respellings(results) if not is_wide else iter(()))
    if not results.tables:
        raise FileError(_("There are no results under the header."))
    results.people = people.spelt_alike(results.people)
    return results


def _refuse(problems: Iterator[str]) -> None:
    if found := list(islice(problems, cells.PROBLEMS_SHOWN)):
        raise FileError(*found)


def _columns_by_round(layout: Layout, only_round: int) -> dict[int, dict[str, int]]:
    """Where the headings number no rounds, they come in order."""
    found: defaultdict[int, dict[str, int]] = defaultdict(dict)
    first = 0 if names_its_rounds(layout) else only_round - 1
    for role in OF_A_ROUND:
        columns = [at for at, own in enumerate(layout.roles) if own == role]
        if not any(layout.rounds) and len(columns) not in (0, layout.roles.count("table")):
            raise FileError(_("Each round needs one column for the table and one for the points."))
        for count, at in enumerate(columns, 1):
            if found[layout.rounds[at] or first + count].setdefault(role, at) != at:
                raise FileError(
                    on_line(layout.header.line, _("two columns have the same heading."))
                )
    if not all({"table", "points"} <= own.keys() for own in found.values()):
        raise FileError(_("Each round needs one column for the table and one for the points."))
    return found


def _seats(layout: Layout, rounds: dict[int, dict[str, int]]) -> list[_Seat]:
    seats, problems, person_of = [], [], cache(lambda *own: Person.read(dict(own), bool(rounds)))
    # A spreadsheet's cells cannot slip sideways, as a text's do at a comma in a name.
    width = max(len(row.cells) for row in layout.grid.rows[: layout.start or None])
    is_guarded = layout.grid.delimiter and not any(layout.roles[width:])
    for row in layout.rows():
        named = layout.named(row)
        person = person_of(*((role, named.get(role, "")) for role in PERSON))
        if _is_sum(person, row, layout):
            continue
        try:
            if is_guarded and any(row.cells[width:]):
                raise FileError(
                    _("it has more cells than the header. Put a name with a comma in quotes.")
                )
            seats += [_seat(row.line, person, own) for own in _each_round(row, named, rounds)]
        except FileError as error:
            problems.append(on_line(row.line, str(error)))
        if len(problems) == cells.PROBLEMS_SHOWN:
            break
    _refuse(iter(problems))
    return seats


def _is_sum(person: Person, row: Row, layout: Layout) -> bool:
    """A row of totals. Where each row has its round, a player may bear such a name."""
    label = next(cell for cell in row.cells if cell)
    has_round = whole_number(layout.named(row).get("round", ""))
    return heading(label).role == UNUSED and person.name in ("", label) and not has_round


def _each_round(
    row: Row, named: dict[str, str], rounds: dict[int, dict[str, int]]
) -> Iterator[dict[str, str]]:
    if not rounds:
        yield named
    for number, columns in rounds.items():
        own = {role: row.cells[at] for role, at in columns.items()}
        # A round that they missed, or that is still to come.
        if own["table"].strip("-–—") or own["points"].strip("-–—0"):
            yield own | {"round": str(number)}


def _seat(line: int, person: Person, named: dict[str, str]) -> _Seat:
    notes, numbers = _notes(named.get("note", "")), []
    typed = named | ({} if named.get("zoles", "").strip("-–—") else {"zoles": "0"})
    if typed["points"].casefold() in NO_SHOW_MARKS or (ABSENT in notes and not typed["points"]):
        typed["points"], notes = "0", notes | {ABSENT}
    for column, label, low, high in _NUMBERS:
        number = whole_number(typed[column])
        if number is None or not low <= number <= high:
            facts = {"column": label, "low": low, "high": high, "text": typed[column][:30]}
            raise FileError(
                _("%(column)s must be a whole number from %(low)s to %(high)s, not “%(text)s”.")
                % facts
            )
        numbers.append(number)
    if problem := person.problem():
        raise FileError(problem)
    return _Seat(line, person, notes, *numbers)


def _notes(cell: str) -> set[str]:
    """Someone's own remark, such as "absent for one deal", changes nothing."""
    words = search_key(cell).split() if cell else []
    return {_NOTES[word] for word in words} if _NOTES.keys() >= set(words) else set()


def _identities(seats: list[_Seat], is_wide: bool) -> list[Hashable]:
    """Who each is. Namesakes differ by their town, or by their team if they share a round."""
    names = [name_key(seat.person.name) for seat in seats]
    if is_wide:
        return [seat.line for seat in seats]
    plain, towns = cache(search_key), defaultdict[str, set[str]](set)
    in_round = Counter(zip(names, (seat.round for seat in seats), strict=True))
    twice = {name for (name, _round), count in in_round.items() if count > 1}
    for name, seat in zip(names, seats, strict=True):
        towns[name] |= {plain(seat.person.town)} - {""}
    return [
        (name, plain(person.town or person.team)) if name in twice or len(towns[name]) > 1 else name
        for name, person in zip(names, (seat.person for seat in seats), strict=True)
    ]


def _fill(results: Results, seats: list[_Seat], is_wide: bool) -> Iterator[str]:
    """Put each at its table, and say what is wrong."""
    identities, found = _identities(seats, is_wide), dict[Hashable, Person]()
    for who, seat in zip(identities, seats, strict=True):
        if COMPUTER not in seat.notes:
            found[who] = found.get(who, seat.person).filled_from(seat.person)
    if len(found) > cells.MOST_ENTRANTS:
        raise FileError(cells.too_many_entrants())
    labels, seen = people.labels(found), dict[tuple[int, str], int]()
    for who, seat in zip(identities, seats, strict=True):
        label = None if COMPUTER in seat.notes else labels[who]
        if label:
            person = results.people[label] = found[who]
            results.first_lines.setdefault(label, seat.line)
            first = seen.setdefault((seat.round, label), seat.line)
            facts = {"name": label, "round": seat.round, "line": first, "team": person.team}
            if first != seat.line:
                text = _("%(name)s is in round %(round)s twice, first on line %(line)s.")
                advice = _("Tell namesakes apart by a town.")
                yield f"{on_line(seat.line, text % facts)} {advice}"
            if seat.person.team and search_key(seat.person.team) != search_key(person.team):
                yield on_line(seat.line, _("%(name)s is already in the team %(team)s.") % facts)
            if DISQUALIFIED in seat.notes:
                results.disqualified.add(label)
        new_table = FileTable(seat.round, seat.table, seat.line)
        table = results.tables.setdefault((seat.round, seat.table), new_table)
        if ABSENT in seat.notes:
            table.absent.append(len(table.players))
        table.players.append(label)
        table.points.append(seat.points)
        table.zoles.append(seat.zoles)


def _respellings(results: Results) -> Iterator[str]:
    """Janis and Jānis are two people only if some round has both."""
    rounds, spellings = defaultdict(set), defaultdict(list)
    for table in results.tables.values():
        for label in table.players:
            rounds[label].add(table.round)
    for label in results.people:
        spellings[search_key(label)].append(label)
    text = _("is %(name)s the same as %(other)s? Spell them alike, or tell them apart.")
    for first, *others in spellings.values():
        for label in others:
            if rounds[label].isdisjoint(rounds[first]):
                yield on_line(results.first_lines[label], text % {"name": label, "other": first})


def _check(table: FileTable) -> str | None:
    if len(table.players) not in BY_PLACE:
        text = _("table %(table)s of round %(round)s must have 3 to 5 players, not %(count)s.")
        return table.problem(text, count=len(table.players))
    if total := sum(table.points):
        text = _("the points at table %(table)s of round %(round)s sum to %(sum)s, not to zero.")
        return table.problem(text, sum=signed(total))
    return None
