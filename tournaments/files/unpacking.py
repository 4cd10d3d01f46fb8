"""Prints a workbook's cells as JSON. It runs as a process of its own, and imports no Django.

A few bytes can claim millions of cells, and the library aborts its process when memory runs out.
"""

import io
import json
import sys
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

MEMORY = 512 * 1024 * 1024
MOST_CELLS = 500_000
MOST_TEXT = 2 * 1024 * 1024
UNREADABLE, TOO_LARGE = 3, 4


def main() -> int:
    # Not every system has this limit. The caller's time limit holds everywhere.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sheets, cells = {}, 0
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for about in book.sheets_metadata:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name)
            last_row, last_column = sheet.end or (0, 0)
            if (cells := cells + (last_row + 1) * (last_column + 1)) > MOST_CELLS:
                return TOO_LARGE
            rows = sheet.to_python(skip_empty_area=False)
            sheets[about.name] = [[_text(cell) for cell in row] for row in rows]
    except CalamineError as error:
        return TOO_LARGE if "limit" in str(error) else UNREADABLE
    if sum(len(cell) for rows in sheets.values() for row in rows for cell in row) > MOST_TEXT:
        return TOO_LARGE
    json.dump(sheets, sys.stdout)
    return 0


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    sys.exit(main())
