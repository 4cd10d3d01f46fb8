"""From a file's bytes to its cells, as spreadsheets save them and people type them."""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import IO

from charset_normalizer import from_bytes
from django.utils.translation import gettext as _

from accounts.nicks import search_key

SIZE_LIMIT = 1024 * 1024
MOST_ENTRANTS = 1000
NAME_LENGTH = 60
PROBLEMS_SHOWN = 10
ENCODINGS = ["utf_8", "utf_16", "cp1257"]
DELIMITERS = ";\t,"
# How far down a header is looked for.
TITLE_LINES = 50

# Where a spreadsheet would begin a formula. Latvian Excel starts a new cell at any semicolon.
_FORMULA = r"(?=\s*'*[=+\-@])"
_EMPTY_CELLS_AT_END = re.compile(r"(?<!;);++(?=[\r\n]|\Z)")
_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)


class FileError(Exception):
    """With each problem in the reader's language."""

    def __init__(self, *problems: str) -> None:
        self.problems = problems[:PROBLEMS_SHOWN]
        super().__init__("\n".join(self.problems))


@dataclass(frozen=True)
class Row:
    line: int
    cells: dict[str, str]
    # It has text beyond the header's last column.
    overflows: bool


def on_line(line: int, problem: str) -> str:
    return _("Line %(line)s: %(problem)s") % {"line": line, "problem": problem}


def too_many_entrants() -> str:
    return _("A tournament has at most 1,000 entrants.")


def read_text(file: IO[bytes]) -> str:
    if len(data := file.read(SIZE_LIMIT + 1)) > SIZE_LIMIT:
        raise FileError(_("The file is larger than 1 MB."))
    match = from_bytes(data, cp_isolation=ENCODINGS, threshold=1.0).best()
    if match is None or "\x00" in (text := str(match)):
        raise FileError(_("This is not a text file. In a spreadsheet, save it as CSV."))
    return text


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def name_key(name: str) -> str:
    """Equal for one name in any case. Diacritics count: Kalns and Kaļns are two people."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


@lru_cache(maxsize=4 * MOST_ENTRANTS)
def name_order(name: str) -> tuple[str, str]:
    return search_key(name), name


def name_problem(name: str) -> str | None:
    if not name:
        return _("the player's name is missing.")
    if len(name) > NAME_LENGTH:
        return _("a name has at most %(count)s characters.") % {"count": NAME_LENGTH}
    return None


def as_text(name: str) -> str:
    """With the apostrophe that keeps a spreadsheet from running it."""
    return re.sub(rf"(^|;){_FORMULA}", r"\1'", name)


def from_text(cell: str) -> str:
    return re.sub(rf"(^|;)'{_FORMULA}", r"\1", cell)


def rows_under_header(
    text: str, columns: Mapping[str, str], required: Collection[str]
) -> Iterator[Row] | None:
    """None if no line is such a header. `columns` gives the column for each known heading."""
    for delimiter in DELIMITERS:
        # Latvian Excel opens a file with commas as one column, and saves empty cells after it.
        own = _EMPTY_CELLS_AT_END.sub("", text) if delimiter == "," else text
        lines = io.StringIO(own, newline=None)
        # Line by line, so that a stray quote in a title cannot swallow the header.
        for number, line in zip(range(1, TITLE_LINES + 1), lines, strict=False):
            cells = next(csv.reader([line[:10_000]], delimiter=delimiter, skipinitialspace=True))
            header = [columns.get(search_key(tidy(cell)).strip(".:"), "") for cell in cells]
            if set(required) <= set(header):
                return _rows(lines, delimiter, number, header, list(map(tidy, cells)), required)
    return None


def _rows(
    lines: IO[str],
    delimiter: str,
    above: int,
    header: list[str],
    headings: list[str],
    required: Collection[str],
) -> Iterator[Row]:
    if any(header.count(column) > 1 for column in header if column):
        raise FileError(on_line(above, _("two columns have the same heading.")))
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), above + 1
    try:
        for raw in reader:
            cells = [tidy(cell) for cell in raw]
            gaps = (
                name in required and not cell for name, cell in zip(header, cells, strict=False)
            )
            if delimiter == "\t" and any(gaps) and sum(map(bool, cells)) == len(header):
                # Typed by hand, with as many tabs as it takes to line the columns up.
                cells = list(filter(None, cells))
            # A header may be repeated above each round.
            if any(cells) and cells != headings:
                named = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
                yield Row(line, named, any(cells[len(header) :]))
            line = above + reader.line_num + 1
    except csv.Error:
        raise FileError(
            on_line(line, _("a cell is too long, or its quote is not closed."))
        ) from None
