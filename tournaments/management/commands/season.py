from argparse import ArgumentTypeError
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import translation

from accounts.nicks import search_key
from tournaments.files import people
from tournaments.files.cells import FileError, name_order, place_points, whole_number
from tournaments.files.people import Person, Roll
from tournaments.files.results import Results
from tournaments.files.writing import plain_number
from tournaments.management import files
from tournaments.rules.seasons import Counting, Mark, SeasonLine, Way, finishes, season_table


class Command(BaseCommand):
    help = "Print a season's table from files of results, a stage each."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("paths", nargs="+", type=Path, metavar="FILE", help=files.FILE_HELP)
        add("--best", type=_best, metavar="N", help="how many stages count; all by default")
        add("--by", choices=["big_points", "place"], help="what a stage is worth")
        add("--place-points", type=_place_points, metavar="25,20,18", help="first place first")
        files.add_options(parser)

    def handle(self, *args: Any, paths: list[Path], **options: Any) -> None:
        counting = _counting(options["by"], options["best"], options["place_points"])
        known: dict[int, Person] = {}
        stages = []
        for path in paths:
            results = files.read(path, options["sheet"], options["encoding"])
            who = _recognise(path, results, known)
            stages.append({who[k]: own for k, own in finishes(results.standings()).items()})
        names = people.labels(known)
        lines = season_table(stages, counting)
        lines.sort(key=lambda line: (line.place, name_order(names[line.player])))
        if options["json"]:
            self.stdout.write(files.as_json({"standings": [_row(one, names) for one in lines]}))
        else:
            self._print(lines, names)

    def _print(self, lines: Sequence[SeasonLine[int]], names: Mapping[int, str]) -> None:
        shown = [files.printable(names[line.player]) for line in lines]
        width = max(map(len, ("Player", *shown)))
        self.stdout.write(f"Place  {'Player':{width}}   Total  Points  Stages, with (dropped) ones")
        for name, line in zip(shown, lines, strict=True):
            total, marks = round(plain_number(line.total), 2), " ".join(map(_cell, line.marks))
            self.stdout.write(
                f"{line.place:5}  {name:{width}}  {total:6}  {line.points:+6} {marks}"
            )


def _best(text: str) -> int:
    if (number := whole_number(text)) is None or number < 1:
        raise ArgumentTypeError(f"give a whole number from 1 up, not “{text}”")
    return number


def _place_points(text: str) -> tuple[int, ...]:
    try:
        with translation.override("en"):
            return place_points(text)
    except FileError as error:
        raise ArgumentTypeError(str(error)) from None


def _counting(by: str | None, best: int | None, points: tuple[int, ...] | None) -> Counting:
    if not points:
        return Counting(Way(by or Way.BIG_POINTS), best)
    if by == Way.BIG_POINTS:
        raise CommandError("--place-points go by place, so they cannot be used --by big_points.")
    return Counting(Way.PLACE_POINTS, best, points)


def _recognise(path: Path, results: Results, known: dict[int, Person]) -> dict[str, int]:
    """Each label's key in `known`, which gains the newcomers. Raises CommandError."""
    keys = dict(zip(results.people, Roll(known).each_once(results.people.values()), strict=True))
    away = {key: known[key] for key in known.keys() - keys.values()}
    spelt: dict[str, list[Person]] = {}
    for person in away.values():
        spelt.setdefault(search_key(person.name), []).append(person)
    who = {}
    for label, person in results.people.items():
        for other in () if keys[label] else spelt.get(search_key(person.name), ()):
            if not people.are_from_different_towns(person, other):
                raise CommandError(
                    f"{path}: Line {results.first_lines[label]}: is {label} the same as "
                    f"{other.in_full} in an earlier file? Spell them alike, or tell them apart "
                    "by a town."
                )
        key = who[label] = keys[label] or len(known) + 1
        known[key] = known.get(key, person).filled_from(person)
    return who


def _row(line: SeasonLine[int], names: Mapping[int, str]) -> dict[str, object]:
    return {
        "place": line.place,
        "player": names[line.player],
        "total": plain_number(line.total),
        "points": line.points,
    }


def _cell(mark: Mark) -> str:
    text = "-" if mark.worth is None else str(round(plain_number(mark.worth), 2))
    return f"{text} ".rjust(7) if mark.counts or mark.worth is None else f"({text})".rjust(7)
