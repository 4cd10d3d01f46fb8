"""Which of a file's columns is which, and where its rows begin."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest

from django.utils.translation import gettext as _

from tournaments.files.cells import FileError, on_line
from tournaments.files.headings import TITLE_LINES, UNUSED, Heading, header_score, heading
from tournaments.files.people import has_contact, without_list_mark
from tournaments.files.sources import CODE_PAGES, Grid, Row

PERSON = ("name", "surname", "town", "team", "category")
OF_A_ROUND = ("table", "points", "zoles", "note")
RESULT = ("round", *OF_A_ROUND)
ROWS_SAMPLED = 200


@dataclass(frozen=True)
class Layout:
    grid: Grid
    # The index of the first row under the header.
    start: int
    # For each column: what it holds, or "" if it is left out.
    roles: list[str]
    # For each column: the round that its heading names, or 0.
    rounds: list[int]
    # The header names every column that holds anything, and the letters are beyond doubt.
    is_plain: bool = False

    @classmethod
    def guess(cls, grid: Grid, wanted: tuple[str, ...]) -> "Layout":
        """`wanted` are the roles that the reader has a use for."""
        width = max((len(row.cells) for row in grid.rows), default=0)
        scores = [header_score(row.cells) for row in grid.rows[:TITLE_LINES]]
        if not any(scores):
            return cls(grid, 0, _by_content(grid, width), [0] * width, _is_sure(grid, []))
        start, headings = _header(grid, scores.index(max(scores)))
        headings += [Heading()] * (width - len(headings))
        is_wide = any(one.round and one.role == "points" for one in headings)
        roles = [
            # Beside the rounds' own columns, one with no round holds the total.
            role if role in wanted and (number or not is_wide or role not in OF_A_ROUND) else ""
            for role, number in headings
        ]
        filled = {at for row in grid.rows[start:] for at, cell in enumerate(row.cells) if cell}
        is_plain = all(headings[at].role for at in filled) and _is_sure(grid, grid.rows[:start])
        return cls(grid, start, roles, [one.round for one in headings], is_plain)

    def corrected(self, start: int, roles: list[str]) -> "Layout":
        return replace(self, start=start, roles=roles, is_plain=False)

    @property
    def header(self) -> Row:
        return self.grid.rows[self.start - 1] if self.start else Row(1, [])

    def refuse_repeats(self, roles: tuple[str, ...]) -> None:
        counts = Counter(self.roles)
        if any(counts[role] > 1 for role in roles):
            raise FileError(on_line(self.header.line, _("two columns have the same heading.")))

    def rows(self) -> Iterator[Row]:
        """Under the header, each with a cell for every column."""
        header = self.header.cells
        needed = [at for at, role in enumerate(self.roles) if role in ("name", "round", "points")]
        for line, cells in self.grid.rows[self.start :]:
            has_gaps = not all(cells[at] for at in needed if at < len(cells))
            if self.grid.delimiter == "\t" and has_gaps and sum(map(bool, cells)) == len(header):
                # Typed by hand, with as many tabs as it takes to line the columns up.
                cells = list(filter(None, cells))
            # A header may be repeated above each round.
            if cells != header:
                yield Row(line, cells + [""] * (len(self.roles) - len(cells)))

    def named(self, row: Row) -> dict[str, str]:
        """A row's cells by their roles. Categories may have several columns."""
        named: dict[str, str] = {}
        for role, cell in zip(self.roles, row.cells, strict=True):
            if role:
                named[role] = f"{named[role]},{cell}" if role in named else cell
        return named


def _header(grid: Grid, at: int) -> tuple[int, list[Heading]]:
    """A protocol's header has two rows: the rounds, and under each of them its columns."""
    for top in (at, at - 1):
        if not 0 <= top < len(grid.rows) - 1:
            continue
        upper, lower = (grid.rows[top + step].cells for step in (0, 1))
        has_rounds = any(heading(cell).round for cell in upper)
        if has_rounds and any(heading(cell).role == "points" for cell in lower):
            return top + 2, list(_joined(upper, lower))
    return at + 1, [heading(cell) for cell in grid.rows[at].cells]


def _joined(upper: list[str], lower: list[str]) -> Iterator[Heading]:
    over = Heading()
    for top, bottom in zip_longest(upper, lower, fillvalue=""):
        # A merged cell has its text in its first column only.
        over = heading(top) if top else over
        role = heading(bottom or top).role
        yield Heading(role or (UNUSED if over.role == UNUSED else ""), over.round)


def _is_sure(grid: Grid, above: list[Row]) -> bool:
    """The two code pages share their bytes. Only a known heading shows which one is meant."""
    proof = (cell for row in above for cell in row.cells if not cell.isascii())
    return grid.encoding not in CODE_PAGES or any(any(heading(cell)) for cell in proof)


def _by_content(grid: Grid, width: int) -> list[str]:
    """With no header: the first column of words has the names, and the next perhaps surnames."""
    roles, rows = [""] * width, [row.cells for row in grid.rows[:ROWS_SAMPLED]]
    for at in range(width):
        cells = [without_list_mark(row[at]) for row in rows if at < len(row)]
        words = [cell for cell in cells if any(map(str.isalpha, cell)) and not has_contact(cell)]
        if width > 1 and 2 * len(words) <= len(rows):
            continue
        if "name" in roles:
            roles[at] = "surname"
            break
        roles[at] = "name"
        if 2 * sum(" " in cell for cell in words) > len(words):
            break
    return roles
