"""The places at the end of a match."""

from collections.abc import Iterable, Sequence

from games.engine.seats import BySeat
from games.flow.state import QUITTING, Departure

LAST = QUITTING | {Departure.WALKED_OUT}


def places(totals: Sequence[int], departures: Iterable[str | None]) -> BySeat[int]:
    """From 1, by points. Equals share the better place, and a leaver comes after the rest."""
    merits = [(gone not in LAST, own) for own, gone in zip(totals, departures, strict=True)]
    return BySeat(1 + sum(other > own for other in merits) for own in merits)


def has_places(planned_deals: int | None, completed: bool, gone: Iterable[str | None]) -> bool:
    """Of a session that has ended. Nobody can deny the others their places by leaving."""
    return completed or (planned_deals is not None and any(each in LAST for each in gone))
