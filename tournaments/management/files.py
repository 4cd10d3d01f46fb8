"""What the commands that read files of results share."""

import json
import sys
from pathlib import Path

from django.core.management import CommandError, CommandParser
from django.utils import translation

from tournaments.files.cells import FileError
from tournaments.files.results import Results, guess_results, read_results
from tournaments.files.sources import CODE_PAGES, Source

FILE_HELP = "CSV, .xlsx or .ods, with the columns round,table,player,points"


def add_options(parser: CommandParser) -> None:
    add = parser.add_argument
    add("--json", action="store_true", help="print JSON, for programs")
    add("--sheet", default="", help="the sheet to read, if several have results")
    add("--encoding", choices=CODE_PAGES, help="of a text that is not Unicode")


def read(file: Path, sheet: str, encoding: str | None) -> Results:
    """Raises CommandError."""
    try:
        with file.open("rb") as opened, translation.override("en"):
            return _read(Source.of(opened), sheet, encoding or "")
    except OSError as error:
        raise CommandError(f"{file}: {error.strerror}") from None
    except FileError as error:
        raise CommandError("\n".join(f"{file}: {one}" for one in error.problems)) from None


def as_json(answer: object) -> str:
    # Escaped where the output's encoding may lack a name's letters.
    return json.dumps(answer, ensure_ascii=sys.stdout.encoding != "utf-8")


def printable(name: str) -> str:
    """Letters that the output's encoding lacks are escaped, so that two names stay apart."""
    encoding = sys.stdout.encoding or "utf-8"
    return name.encode(encoding, "backslashreplace").decode(encoding)


def _read(source: Source, sheet: str, encoding: str) -> Results:
    layouts = [guess_results(grid) for grid in source.grids(encoding)]
    if sheet and not (layouts := [one for one in layouts if one.grid.sheet == sheet]):
        raise FileError(f"It has no sheet “{sheet}”.")
    with_results = [one for one in layouts if {"table", "points"} <= set(one.roles)]
    if len(with_results) > 1:
        names = ", ".join(one.grid.sheet for one in with_results)
        raise FileError(f"Several sheets have results: {names}. Choose one with --sheet.")
    return read_results((with_results or layouts)[0])
