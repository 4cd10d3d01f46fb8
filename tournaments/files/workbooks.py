"""Standings and results as .xlsx, with headings in the reader's language."""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from xlsxwriter import Workbook  # type: ignore[import-untyped]


@dataclass(frozen=True)
class Struck:
    """A number that does not count."""

    value: int | Fraction

    def __float__(self) -> float:
        return float(self.value)


Cell = str | int | Fraction | Struck | None
Sheet = Sequence[Sequence[Cell]]

WIDEST_COLUMN = 45


def workbook(sheets: Mapping[str, Sheet]) -> bytes:
    """Each sheet's first row is its header. Text stays text, whatever it begins with."""
    with Workbook(file := io.BytesIO(), {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "text_wrap": True, "bottom": 1, "valign": "top"})
        struck = book.add_format({"font_strikeout": True, "font_color": "#666666"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for down, row in enumerate(rows):
                for across, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(down, across, cell, None if down else bold)
                    elif cell is not None:
                        style = struck if isinstance(cell, Struck) else None
                        sheet.write_number(down, across, round(float(cell), 2), style)
            for across, cells in enumerate(zip(*rows, strict=True)):
                sheet.set_column(across, across, _width(cells))
            sheet.freeze_panes(1, 0)
            sheet.repeat_rows(0)
            sheet.set_paper(9)
            sheet.fit_to_pages(1, 0)
    return file.getvalue()


def without_empty(rows: Sheet, optional: Iterable[int]) -> Sheet:
    """Leaves out those of the `optional` columns that have nothing under their heading."""
    empty = {at for at in optional if not any(row[at] for row in rows[1:])}
    return [[cell for at, cell in enumerate(row) if at not in empty] for row in rows]


def _width(cells: Sequence[Cell]) -> int:
    """A heading wraps between its words."""
    texts = [*str(cells[0]).split(), *(cell for cell in cells[1:] if isinstance(cell, str))]
    return min(max(map(len, texts)) + 3, WIDEST_COLUMN)
