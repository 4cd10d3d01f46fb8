"""What each way that a deal can end is worth to one seat, open pules included."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from games.bots.bits import count, points
from games.bots.position import CONTRACTS, GALDS, LIELAIS, MAZA_ZOLE, Position
from games.engine import Contract, Rules, SeatView
from games.engine.pules import Pules
from games.engine.rules import Margin, RuleSet
from games.engine.scoring import (
    JANI_LOSS_POINTS,
    JANI_WIN_POINTS,
    WINNING_POINTS,
    Outcome,
    from_each,
    galds_scores,
    no_scores,
)
from games.engine.seats import HandIndex, Lineup, TableSeat

PayoffTable: TypeAlias = tuple[tuple[tuple[int, ...], ...], ...]

# How a deal ends for its declarer, or in galds for the one seat that differs from the other two.
GRADES = (
    (False, Margin.BEZSTIKIS),
    (False, Margin.JANI),
    (False, Margin.PLAIN),
    (True, Margin.PLAIN),
    (True, Margin.JANI),
    (True, Margin.BEZSTIKIS),
)
NO_TRICK, LOST_HEAVILY, LOST, WON, WON_HEAVILY, ALL_TRICKS = range(len(GRADES))
# In galds one card more outweighs any card points.
CARD_BURDEN = 128


class _Stakes(NamedTuple):
    """All of a view that its payoffs depend on."""

    rules: Rules
    rule_set: RuleSet
    lineup: Lineup
    pules: Pules


def payoff_table(view: SeatView, hand: HandIndex) -> PayoffTable:
    """The hand's game points by contract, declarer and grade. A dealer who sits out pays too."""
    stakes = _Stakes(view.rules, view.rule_set, view.lineup, view.pules)
    return _table(stakes, view.lineup.seat_of(hand))


@lru_cache(maxsize=256)
def _table(stakes: _Stakes, seat: TableSeat) -> PayoffTable:
    return tuple(
        tuple(
            tuple(_payoff(stakes, seat, contract, one, *grade) for grade in GRADES)
            for one in stakes.lineup.playing
        )
        for contract in CONTRACTS[: GALDS + 1]
    )


def _payoff(
    stakes: _Stakes, seat: TableSeat, contract: Contract, one: TableSeat, won: bool, margin: Margin
) -> int:
    rules, lineup = stakes.rule_set, stakes.lineup
    if contract is Contract.GALDS:
        losers = set(lineup.playing) - {one} if won else {one}
        return galds_scores(rules, losers, lineup.size)[seat]
    stake = rules.stake(contract, won=won) + rules.margin_stake(margin, won=won)
    scores = from_each(one, stake, lineup.size)
    if not stakes.pules:
        return scores[seat]
    ending = Outcome(contract, one, no_scores(lineup.size), no_scores(lineup.size), won=won)
    pules, _, paid = stakes.pules.after(stakes.rules, ending)
    leftover = pules.leftover_scores[seat] - stakes.pules.leftover_scores[seat]
    return scores[seat] + paid[seat] + leftover


def grade_of(total: int, took_a_trick: bool, lost_a_trick: bool) -> int:
    """The grade of a lielais or zole with so many card points."""
    if not (took_a_trick and lost_a_trick):
        return ALL_TRICKS if took_a_trick else NO_TRICK
    if total >= WINNING_POINTS:
        return WON_HEAVILY if total >= JANI_WIN_POINTS else WON
    return LOST if total > JANI_LOSS_POINTS else LOST_HEAVILY


def ending_of(position: Position, aside: int) -> tuple[int, int]:
    """The seat that a finished deal is about, and its grade."""
    if position.contract == GALDS:
        a, b, c = _burden(position.taken[0]), _burden(position.taken[1]), _burden(position.taken[2])
        most = max(a, b, c)
        if (a == most) + (b == most) + (c == most) == 1:
            return (0 if a == most else 1 if b == most else 2), LOST
        return (0 if a < most else 1 if b < most else 2), WON
    taken = position.taken[position.declarer]
    if position.contract == MAZA_ZOLE:
        return position.declarer, LOST if taken else WON
    total = points(taken | aside if position.contract == LIELAIS else taken)
    return position.declarer, grade_of(total, taken != 0, taken != position.played)


def _burden(taken: int) -> int:
    return CARD_BURDEN * count(taken) + points(taken)
