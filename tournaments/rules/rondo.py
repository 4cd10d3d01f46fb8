"""A rondo at a real table, of which the keeper tells only who lost and what the others took.

A *pattern* has a mark for each of the three hands and then, from four seats up, for the dealer:
LOST, or the points that they are paid.
"""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product

from games.engine.cards import TOTAL_POINTS
from games.engine.scoring import JANI_LOSS_POINTS, Scores, rondo_pay, rondo_scores, share_of_bill
from games.engine.seats import HANDS, BySeat, Lineup, TableSeat, table_seats

LOST = "L"
# The card points behind each payment.
_POINTS = {
    str(rondo_pay(False, 0)): (0, 0),
    str(rondo_pay(True, 0)): (0, JANI_LOSS_POINTS),
    str(rondo_pay(True, TOTAL_POINTS)): (JANI_LOSS_POINTS + 1, TOTAL_POINTS),
}
# All the aces and tens, in two tricks of four cards.
DEALERS_MOST = 84
# Roughly how often each mark is a hand's, and the dealer's.
_ODDS = {"1": (3, 1), "2": (5, 4), "3": (2, 5), LOST: (0.2, 0.1)}


def parties(lineup: Lineup, dealer: TableSeat) -> list[TableSeat]:
    """Whose marks a pattern has. At five seats the dealer's is for both who sit out."""
    return [*lineup.playing, dealer] if lineup.sitting_out else [*lineup.playing]


@cache
def patterns(size: int) -> dict[str, int]:
    """All that can happen, the likeliest first, each with the odd points that are drawn for."""
    count = min(size, len(HANDS) + 1)
    possible = filter(_can_happen, map("".join, product(_ODDS, repeat=count)))
    by_odds = sorted(
        possible,
        key=lambda marks: -math.prod(_ODDS[m][n == len(HANDS)] for n, m in enumerate(marks)),
    )
    return {marks: _bill(marks, size) % marks.count(LOST) for marks in by_odds}


def scores(marks: str, odd: Sequence[TableSeat], lineup: Lineup, dealer: TableSeat) -> Scores:
    by_seat = dict(zip(parties(lineup, dealer), marks, strict=True))
    losers = sorted((s for s in by_seat if by_seat[s] == LOST), key=lambda seat: seat not in odd)
    by_seat |= dict.fromkeys(lineup.sitting_out, marks[-1])
    paid = {seat: int(mark) for seat, mark in by_seat.items() if mark != LOST}
    result = dict(
        zip(table_seats(lineup.size), rondo_scores(paid, losers, lineup.size), strict=True)
    )
    if dealer in losers and dealer in lineup.sitting_out:
        sharers, bill = sorted(lineup.sitting_out, key=lambda s: s != dealer), -result[dealer]
        result |= {s: -share_of_bill(bill, len(sharers), n) for n, s in enumerate(sharers)}
    return BySeat(result.values())


def _bill(marks: str, size: int) -> int:
    return sum(int(mark) for mark in marks.ljust(size, marks[-1]) if mark != LOST)


def _can_happen(marks: str) -> bool:
    """Whether some number of card points for the losers leaves the right rest for the others."""
    has_dealer = len(marks) > len(HANDS)
    for lost in range(1, TOTAL_POINTS + 1) if LOST in marks else ():
        spans = [
            (lost, lost) if mark == LOST else (_POINTS[mark][0], min(_POINTS[mark][1], lost - 1))
            for mark in marks
        ]
        if has_dealer:
            spans[-1] = spans[-1][0], min(spans[-1][1], DEALERS_MOST)
        least, most = map(sum, zip(*spans, strict=True))
        # At three seats the talon's tricks are nobody's.
        adds_up = least <= TOTAL_POINTS and (most >= TOTAL_POINTS or not has_dealer)
        if adds_up and all(low <= high for low, high in spans):
            return True
    return False
