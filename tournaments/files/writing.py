"""Results and standings as CSV."""

import csv
import io
from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from tournaments.files import results
from tournaments.files.cells import as_text
from tournaments.rules.standings import Standing, TableResult

# Without it, Excel reads Latvian letters as another alphabet's.
BYTE_ORDER_MARK = "\ufeff"


def plain_number(big_points: int | Fraction) -> int | float:
    return int(big_points) if big_points.denominator == 1 else float(big_points)


def results_csv(
    tables: Iterable[tuple[int, TableResult[str]]], disqualified: Collection[str] = ()
) -> str:
    """`tables` come with their numbers. There is a fifth column only if some line needs it."""
    rows: list[list[object]] = []
    for number, table in tables:
        for seat, (name, points) in enumerate(zip(table.players, table.points, strict=True)):
            notes = {
                results.ABSENT: seat in table.absent,
                results.COMPUTER: name is None,
                results.DISQUALIFIED: name in disqualified,
            }
            note = " ".join(word for word, holds in notes.items() if holds)
            rows.append([table.round, number, as_text(name or results.COMPUTER), points, note])
    header = [*results.COLUMNS, "note"] if any(row[-1] for row in rows) else [*results.COLUMNS]
    return _csv([header, *(row[: len(header)] for row in rows)])


def standings_csv(lines: Iterable[Standing[str]]) -> str:
    rows = (
        (line.place, as_text(line.player), round(plain_number(line.big_points), 2), line.points)
        for line in lines
    )
    return _csv([("place", "player", "big_points", "points"), *rows])


def _csv(rows: Iterable[Sequence[object]]) -> str:
    csv.writer(text := io.StringIO()).writerows(rows)
    return BYTE_ORDER_MARK + text.getvalue()
