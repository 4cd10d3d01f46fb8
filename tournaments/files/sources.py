"""From a file's bytes to rows of cells, as spreadsheets save them and people type them."""

import csv
import io
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from tournaments.files import unpacking
from tournaments.files.cells import SIZE_LIMIT, FileError, on_line, tidy
from tournaments.files.headings import TITLE_LINES, header_score

UNICODE = ["utf_8", "utf_16"]
CODE_PAGES = ["cp1257", "cp1251"]
DELIMITERS = ";\t,"
MOST_COLUMNS = 320
MOST_ROWS = 100_000
UNPACKING_SECONDS = 20

# A zip archive, as .xlsx and .ods are, and the older .xls.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_EMPTY_CELLS_AT_END = re.compile(r"(?<!;);++(?=[\r\n]|\Z)")
# What a chat or an assistant puts around a list. Its line stays, so that line numbers hold.
_FENCE = re.compile(
    r"^[ \t]*+(?:`{3,}+|~{3,}+)(?:(?:plain|plaintext|text|txt|csv|tsv|markdown|md)(?=[ \t]*+\r?$))?"
    r"|(?<!`)`{3,}+(?=[ \t]*+\r?$)",
    re.MULTILINE,
)


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Grid:
    # The empty ones are left out.
    rows: list[Row]
    # Of a text file.
    delimiter: str = ""
    encoding: str = ""
    # Of a workbook.
    sheet: str = ""


@dataclass(frozen=True)
class Source:
    """A text's bytes, or a workbook's sheets."""

    data: bytes = b""
    sheets: dict[str, list[list[str]]] = field(default_factory=dict)

    @classmethod
    def of(cls, file: IO[bytes]) -> "Source":
        """Raises FileError."""
        if len(data := file.read(SIZE_LIMIT + 1)) > SIZE_LIMIT:
            raise FileError(_("The file is larger than 1 MB."))
        return cls(sheets=_unpacked(data)) if data.startswith(_WORKBOOKS) else cls(data)

    def grids(self, encoding: str = "") -> list[Grid]:
        """One for a text, and one for each sheet that has anything in it. Raises FileError."""
        if self.sheets:
            found = [
                Grid(_rows(enumerate(rows, 1)), sheet=name) for name, rows in self.sheets.items()
            ]
            return [grid for grid in found if grid.rows] or [Grid([])]
        allowed = [encoding] if encoding else UNICODE + CODE_PAGES
        match = from_bytes(self.data, cp_isolation=allowed, threshold=1.0).best()
        if match is None or "\x00" in (text := str(match)):
            raise FileError(_("This is neither text nor a spreadsheet. Save it as .xlsx or CSV."))
        return [_split(_FENCE.sub("", text), match.encoding)]


def _unpacked(data: bytes) -> dict[str, list[list[str]]]:
    try:
        done = subprocess.run(
            [sys.executable, "-P", unpacking.__file__],
            input=data,
            capture_output=True,
            timeout=UNPACKING_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise FileError(_too_large()) from None
    if done.returncode == unpacking.UNREADABLE:
        raise FileError(_("This is neither text nor a spreadsheet. Save it as .xlsx or CSV."))
    if done.returncode:
        raise FileError(_too_large())
    sheets: dict[str, list[list[str]]] = json.loads(done.stdout)
    return sheets


def _too_large() -> str:
    return _("The file has too many rows or columns. Copy just the list into a new one.")


def _split(text: str, encoding: str) -> Grid:
    top = [line[:10_000] for line in _lines(text, "")[:TITLE_LINES]]
    headers = [
        (header_score(_cells(line, delimiter)), delimiter, number)
        for delimiter in DELIMITERS
        for number, line in enumerate(_lines("".join(top), delimiter), 1)
    ]
    score, delimiter, above = max(headers, key=lambda header: header[0], default=(0, ";", 0))
    if not score:
        delimiter, above = max(DELIMITERS, key=lambda sign: sum(sign in line for line in top)), 0
    lines = _lines(text, delimiter)
    # Line by line, so that a stray quote in a title cannot swallow the header.
    titles = [(number, _cells(line, delimiter)) for number, line in enumerate(lines[:above], 1)]
    rows = _rows([*titles, *_records(lines[above:], delimiter, above)])
    return Grid(rows, delimiter, encoding)


def _lines(text: str, delimiter: str) -> list[str]:
    # Latvian Excel opens a file with commas as one column, and saves empty cells after it.
    own = _EMPTY_CELLS_AT_END.sub("", text) if delimiter == "," else text
    if len(lines := io.StringIO(own, newline=None).readlines()) > MOST_ROWS:
        raise FileError(_too_large())
    return lines


def _cells(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))


def _records(lines: list[str], delimiter: str, above: int) -> Iterator[tuple[int, list[str]]]:
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), above + 1
    try:
        for cells in reader:
            yield line, cells
            line = above + reader.line_num + 1
    except csv.Error:
        raise FileError(
            on_line(line, _("a cell is too long, or its quote is not closed."))
        ) from None


def _rows(records: Iterable[tuple[int, list[str]]]) -> list[Row]:
    rows = []
    for line, raw in records:
        cells = [cell and tidy(cell) for cell in raw]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > MOST_COLUMNS:
            raise FileError(_too_large())
        if cells:
            rows.append(Row(line, cells))
    return rows
