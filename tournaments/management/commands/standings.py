from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from tournaments.files.writing import plain_number
from tournaments.management import files
from tournaments.management.files import printable
from tournaments.rules.prizes import by_team
from tournaments.rules.seating import Leftover, keep_apart, seat
from tournaments.rules.standings import Standing


class Command(BaseCommand):
    help = "Print the standings and the next round's seating from a file of results."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("file", type=Path, help=files.FILE_HELP)
        add("--leftover", choices=[*map(str, Leftover)], default="threes", help="the last tables")
        add("--teams-apart", action="store_true", help="seat team-mates at different tables")
        files.add_options(parser)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        results = files.read(file, options["sheet"], options["encoding"])
        lines, teams = results.standings(), {k: one.team for k, one in results.people.items()}
        tables = seat([line.player for line in lines], Leftover(options["leftover"]))
        tables = keep_apart(tables, teams) if options["teams_apart"] else tables
        totals = [team.total for team in by_team(lines, teams)]
        if options["json"]:
            answer = {"standings": _rows(lines, "player"), "next_round": tables}
            answer |= {"teams": _rows(totals, "team")} if "team" in results.columns else {}
            self.stdout.write(files.as_json(answer))
            return
        self._print(lines, "Player")
        if totals:
            self._print(totals, "Team")
        self.stdout.write("Next round")
        for number, names in enumerate(tables, 1):
            self.stdout.write(f"Table {number}: {', '.join(map(printable, names))}")

    def _print(self, lines: list[Standing[str]], heading: str) -> None:
        names = [printable(line.player) for line in lines]
        width = max(map(len, (heading, *names)))
        self.stdout.write(f"Place  {heading:{width}}  Big points  Points")
        for name, line in zip(names, lines, strict=True):
            big = round(plain_number(line.big_points), 2)
            self.stdout.write(f"{line.place:5}  {name:{width}}  {big:10}  {line.points:+6}")
        self.stdout.write("")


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
