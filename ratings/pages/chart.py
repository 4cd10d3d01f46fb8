"""The geometry of a rating chart. Coordinates are percentages, so it fits any width."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from ratings.formula import START, UNIT
from ratings.models import Entry

MAX_POINTS = 200
MAX_BANDS = 5
BAND_HEIGHTS = (5, 10, 20, 50, 100, 200, 500, 1000)


@dataclass(frozen=True)
class Chart:
    # Coordinates are text, or a template would write them with a decimal comma.
    points: str
    last_y: str
    # A whole rating and its height.
    gridlines: list[tuple[int, str]]
    peak: int
    since: datetime
    until: datetime


def rating_chart(user_id: int) -> Chart | None:
    """One step for each ledger entry."""
    entries = Entry.objects.filter(user=user_id).order_by("pk")
    if not (balances := list(entries.values_list("balance", flat=True))):
        return None
    moments = entries.values_list("at", flat=True)
    return draw([START, *balances], moments[0], moments.reverse()[0])


def draw(ratings: Sequence[int], since: datetime, until: datetime) -> Chart:
    lines = _gridlines(min(ratings) // UNIT, max(ratings) // UNIT + 1)

    def height(rating: float) -> str:
        return f"{100 * (lines[-1] - rating) / (lines[-1] - lines[0]):.1f}"

    last = len(ratings) - 1
    extremes = {ratings.index(min(ratings)), ratings.index(max(ratings))}
    steps = sorted({*range(0, last, last // MAX_POINTS + 1), last, *extremes})
    return Chart(
        " ".join(f"{100 * step / last:.2f},{height(ratings[step] / UNIT)}" for step in steps),
        height(ratings[-1] / UNIT),
        [(line, height(line)) for line in lines],
        max(ratings),
        since,
        until,
    )


def _gridlines(low: int, high: int) -> range:
    """Round numbers that enclose both."""
    for band in BAND_HEIGHTS:
        lines = range(low // band * band, high + band, band)
        if len(lines) - 1 <= MAX_BANDS:
            break
    return lines
