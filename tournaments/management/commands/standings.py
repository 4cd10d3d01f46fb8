import json
import sys
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.utils import translation

from tournaments.files.cells import FileError, read_text
from tournaments.files.results import read_results
from tournaments.files.writing import plain_number
from tournaments.rules.seating import seat


class Command(BaseCommand):
    help = "Print the standings and the next round's seating from a CSV file of results."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="with the columns round,table,player,points")
        parser.add_argument("--json", action="store_true", help="print JSON, for programs")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with file.open("rb") as opened, translation.override("en"):
                lines = read_results(read_text(opened)).standings()
        except OSError as error:
            raise CommandError(f"{file}: {error.strerror}") from None
        except FileError as error:
            raise CommandError("\n".join(f"{file}: {one}" for one in error.problems)) from None
        rows: list[dict[str, Any]] = [
            {
                "place": line.place,
                "player": line.player,
                "big_points": plain_number(line.big_points),
                "points": line.points,
            }
            for line in lines
        ]
        tables = seat([line.player for line in lines])
        if options["json"]:
            # Escaped where the output's encoding may lack a name's letters.
            escaped = sys.stdout.encoding != "utf-8"
            answer = {"standings": rows, "next_round": tables}
            self.stdout.write(json.dumps(answer, ensure_ascii=escaped))
            return
        shown = {line.player: _printable(line.player) for line in lines}
        width = max(len(name) for name in ("Player", *shown.values()))
        self.stdout.write(f"Place  {'Player':{width}}  Big points  Points")
        for row in rows:
            name, big = shown[row["player"]].ljust(width), round(row["big_points"], 2)
            self.stdout.write(f"{row['place']:5}  {name}  {big:10}  {row['points']:+6}")
        self.stdout.write("\nNext round")
        for number, names in enumerate(tables, 1):
            self.stdout.write(f"Table {number}: {', '.join(shown[name] for name in names)}")


def _printable(name: str) -> str:
    """Letters that the output's encoding lacks are escaped, so that two names stay apart."""
    encoding = sys.stdout.encoding or "utf-8"
    return name.encode(encoding, "backslashreplace").decode(encoding)
