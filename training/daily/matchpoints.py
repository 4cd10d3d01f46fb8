"""Scoring by comparison. No Django."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, timedelta
from itertools import zip_longest

from training.sets.dealing import DEALS_A_DAY


def share(score: int, others: Mapping[int, int]) -> float:
    """The part of the others' scores that this one beats, with a tie counted as half."""
    halves = sum(number * ((score > other) + (score >= other)) for other, number in others.items())
    total = sum(others.values())
    return halves / (2 * total) if total else 1 / 2


def permille(fraction: float) -> int:
    # The slack lets an exact half round up, however the floats were summed.
    return int(1000 * fraction + 0.5 + 1e-9)


class Field:
    """All the ranked scores of a day. An entry's scores are those of its first so many deals."""

    def __init__(self, entries: Iterable[Sequence[int]]) -> None:
        columns = zip_longest(*entries, [None] * DEALS_A_DAY)
        self._counts = [
            Counter({score: n for score, n in Counter(column).items() if score is not None})
            for column in columns
        ]
        self._shares = [
            {score: share(score, counts - Counter([score])) for score in counts}
            for counts in self._counts
        ]

    def shares(self, scores: Sequence[int], ranked: int = DEALS_A_DAY) -> list[float]:
        """Only the first `ranked` scores are part of the field. The rest are compared with it."""
        inside = list(map(dict.__getitem__, self._shares, scores[:ranked]))
        return inside + list(map(share, scores[ranked:], self._counts[ranked:]))

    def result(self, scores: Sequence[int], ranked: int = DEALS_A_DAY) -> int:
        return permille(sum(self.shares(scores, ranked)) / DEALS_A_DAY)


def streak(days: Iterable[date], today: date) -> int:
    """The days in a row that end today, or yesterday while today can still be played."""
    played, length = set(days), 0
    last = today if today in played else today - timedelta(days=1)
    while last - timedelta(days=length) in played:
        length += 1
    return length
