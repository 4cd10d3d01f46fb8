"""How a contract ends after a card, in each layout, if everyone plays on seeing all the cards."""

import numpy as np

from games.bots.bits import points
from games.bots.payoffs import LOST, WON, grade_of
from games.bots.position import LIELAIS, MAZA_ZOLE, after, toggled
from games.bots.search.jit import compiled
from games.bots.search.layouts import ASIDE, Evidence, Worlds
from games.bots.search.maza_zole import can_be_made
from games.bots.search.playouts import Results, ending_number
from games.bots.search.solver import solve
from games.bots.search.transpositions import Transpositions
from games.bots.search.verdicts import MAZA_ZOLE_TABLE, POINTS_TABLE
from games.engine.cards import TOTAL_POINTS


def solve_out(worlds: Worlds, seen: Evidence, card: int) -> Results:
    results = Results(np.zeros(len(worlds), np.int64), np.zeros(len(worlds), np.int64))
    table = MAZA_ZOLE_TABLE if seen.position.contract == MAZA_ZOLE else POINTS_TABLE
    _solve_out(results, np.ascontiguousarray(worlds), table, seen, card)
    return results


@compiled()
def _solve_out(
    results: Results, worlds: Worlds, table: Transpositions, seen: Evidence, card: int
) -> None:
    position, in_tricks = after(seen.position, card), TOTAL_POINTS // 2
    taken = position.taken[position.declarer]
    for row in range(len(worlds)):
        hands = toggled((worlds[row, 0], worlds[row, 1], worlds[row, 2]), seen.seat, card)
        if position.contract == MAZA_ZOLE:
            grade = WON if can_be_made(table, position, hands) else LOST
        else:
            in_tricks, aside = solve(table, position, hands, in_tricks), points(worlds[row, ASIDE])
            results.card_points[row] = in_tricks + (aside if position.contract == LIELAIS else 0)
            # The solver counts points, so it overlooks a trick to come that holds none.
            took = taken != 0 or in_tricks > 0
            lost = sum(position.taken) != taken or in_tricks + aside < TOTAL_POINTS
            grade = grade_of(results.card_points[row], took, lost)
        results.endings[row] = ending_number(position.contract, position.declarer, grade)
