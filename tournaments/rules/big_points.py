"""What a table's places are worth."""

from collections.abc import Collection, Sequence
from fractions import Fraction
from functools import cache

# By the size of the table, from first place to last.
BY_PLACE = {3: (6, 4, 2), 4: (6, 4, 2, 0), 5: (6, 4, 2, 1, 0)}
FOUR_WAY_TIE = Fraction(2)
NOTHING = Fraction(0)


def big_points(points: Sequence[int], unranked: Collection[int] = ()) -> list[Fraction]:
    """By seat. The `unranked` seats get nothing, and the others are placed as a smaller table."""
    ranked = sorted((own for seat, own in enumerate(points) if seat not in unranked), reverse=True)
    size = max(len(ranked), min(BY_PLACE))
    return [
        NOTHING if seat in unranked else _share(size, ranked.index(own), ranked.count(own))
        for seat, own in enumerate(points)
    ]


@cache
def _share(size: int, ahead: int, tied: int) -> Fraction:
    if size == tied == 4:
        return FOUR_WAY_TIE
    return Fraction(sum(BY_PLACE[size][ahead : ahead + tied]), tied)
