"""The places at the end of a match."""

from collections.abc import Iterable, Sequence

from games.engine.seats import BySeat
from games.flow.state import QUITTING


def places(totals: Sequence[int], departures: Iterable[str | None]) -> BySeat[int]:
    """From 1, by points. Equals share the better place, and whoever quit comes after the rest."""
    merits = [(gone not in QUITTING, own) for own, gone in zip(totals, departures, strict=True)]
    return BySeat(1 + sum(other > own for other in merits) for own in merits)
