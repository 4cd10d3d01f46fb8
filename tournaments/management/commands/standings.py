import json
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import translation

from tournaments.files.cells import FileError
from tournaments.files.results import Results, guess_results, read_results
from tournaments.files.sources import CODE_PAGES, Source
from tournaments.files.writing import plain_number
from tournaments.rules.prizes import by_team
from tournaments.rules.seating import Leftover, keep_apart, seat
from tournaments.rules.standings import Standing


class Command(BaseCommand):
    help = "Print the standings and the next round's seating from a file of results."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add(
            "file", type=Path, help="CSV, .xlsx or .ods, with the columns round,table,player,points"
        )
        add("--json", action="store_true", help="print JSON, for programs")
        add("--leftover", choices=[*map(str, Leftover)], default="threes", help="the last tables")
        add("--teams-apart", action="store_true", help="seat team-mates at different tables")
        add("--sheet", default="", help="the sheet to read, if several have results")
        add("--encoding", choices=CODE_PAGES, help="of a text that is not Unicode")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened, translation.override("en"):
                results = _read(Source.of(opened), options["sheet"], options["encoding"] or "")
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except FileError as error:
            raise CommandError("\n".join(f"{file}: {one}" for one in error.problems)) from None
        lines, teams = results.standings(), {k: one.team for k, one in results.people.items()}
        tables = seat([line.player for line in lines], Leftover(options["leftover"]))
        tables = keep_apart(tables, teams) if options["teams_apart"] else tables
        totals = [team.total for team in by_team(lines, teams)]
        if options["json"]:
            answer = {"standings": _rows(lines, "player"), "next_round": tables}
            answer |= {"teams": _rows(totals, "team")} if "team" in results.columns else {}
            # Escaped where the output's encoding may lack a name's letters.
            self.stdout.write(json.dumps(answer, ensure_ascii=sys.stdout.encoding != "utf-8"))
            return
        self._print(lines, "Player")
        if totals:
            self._print(totals, "Team")
        self.stdout.write("Next round")
        for number, names in enumerate(tables, 1):
            self.stdout.write(f"Table {number}: {', '.join(map(_printable, names))}")

    def _print(self, lines: list[Standing[str]], heading: str) -> None:
        names = [_printable(line.player) for line in lines]
        width = max(map(len, (heading, *names)))
        self.stdout.write(f"Place  {heading:{width}}  Big points  Points")
        for name, line in zip(names, lines, strict=True):
            big = round(plain_number(line.big_points), 2)
            self.stdout.write(f"{line.place:5}  {name:{width}}  {big:10}  {line.points:+6}")
        self.stdout.write("")


def _read(source: Source, sheet: str, encoding: str) -> Results:
    layouts = [guess_results(grid) for grid in source.grids(encoding)]
    if sheet and not (layouts := [one for one in layouts if one.grid.sheet == sheet]):
        raise FileError(f"It has no sheet “{sheet}”.")
    with_results = [one for one in layouts if {"table", "points"} <= set(one.roles)]
    if len(with_results) > 1:
        names = ", ".join(one.grid.sheet for one in with_results)
        raise FileError(f"Several sheets have results: {names}. Choose one with --sheet.")
    return read_results((with_results or layouts)[0])


def _rows(lines: list[Standing[str]], key: str) -> list[Any]:
    return [
        {
            "place": line.place,
            key: line.player,
            "big_points": plain_number(line.big_points),
            "points": line.points,
        }
        for line in lines
    ]


def _printable(name: str) -> str:
    """Letters that the output's encoding lacks are escaped, so that two names stay apart."""
    encoding = sys.stdout.encoding or "utf-8"
    return name.encode(encoding, "backslashreplace").decode(encoding)
