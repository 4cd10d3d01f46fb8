"""How a session's game points become rating changes. docs/ratings.md explains it."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from games.engine.seats import TABLE_SIZES

# Ratings are stored in thousandths, so that a session's changes sum to exactly zero.
UNIT = 1000
# Changes are shown to one decimal, so a smaller one would read as 0.0.
LEAST_SHOWN = UNIT // 20
START = 1500 * UNIT
MAX_GAP = 500 * UNIT
# A player this far above all opponents is expected to win one game point a deal.
LEAD_PER_POINT = 500 * UNIT
RATING_PER_POINT = Fraction(1, 2)
# The most of a winner's points that their rating may have predicted.
WINNER_CAP = Fraction(9, 10)


@dataclass(frozen=True)
class RatingChanges:
    """By seat, in thousandths. `expected` is the score that would have changed nothing."""

    expected: tuple[int, ...]
    changes: tuple[int, ...]


def rating_changes(
    ratings: Sequence[float], points: Sequence[int], deals: int
) -> tuple[float, ...] | None:
    """The changes of three or four ratings on the 1500 scale, or None if a gap is over 500."""
    stored = [round(rating * UNIT) for rating in ratings]
    changes = judge(stored, points, deals).changes
    return None if too_far_apart(stored) else tuple(change / UNIT for change in changes)


def too_far_apart(ratings: Sequence[int]) -> bool:
    return bool(ratings) and max(ratings) - min(ratings) > MAX_GAP


def judge(ratings: Sequence[int], points: Sequence[int], deals: int) -> RatingChanges:
    """The formula, for ratings in thousandths."""
    if (size := len(ratings)) not in TABLE_SIZES or len(points) != size:
        raise ValueError("a session has three ratings and three point totals, or four of each")
    if sum(points):
        raise ValueError(f"the points must sum to zero, not to {sum(points)}")
    if deals < 0:
        raise ValueError(f"the number of deals cannot be {deals}")
    leads = [own - Fraction(sum(ratings) - own, size - 1) for own in ratings]
    predicted = [deals * lead / LEAD_PER_POINT for lead in leads]
    share = _share(predicted, points)
    expected = [share * prediction * UNIT for prediction in predicted]
    changes = [
        round((scored * UNIT - due) * RATING_PER_POINT)
        for scored, due in zip(points, expected, strict=True)
    ]
    # What rounding leaves over, two thousandths at most, never touches the winner.
    changes[points.index(min(points))] -= sum(changes)
    return RatingChanges(tuple(map(round, expected)), tuple(changes))


def _share(predicted: Sequence[Fraction], points: Sequence[int]) -> Fraction:
    """How much of the predictions can stand, if every top scorer is to gain."""
    limits = [
        WINNER_CAP * scored / prediction
        for scored, prediction in zip(points, predicted, strict=True)
        if scored == max(points) and prediction > 0
    ]
    return min([Fraction(1), *limits])
