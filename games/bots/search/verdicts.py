"""How a contract ends with all cards visible and best play by all."""

from games.bots.bits import points
from games.bots.payoffs import ALL_TRICKS, LOST, LOST_HEAVILY, NO_TRICK, WON, WON_HEAVILY
from games.bots.position import LIELAIS, MAZA_ZOLE, Masks, Position
from games.bots.search.maza_zole import can_be_made
from games.bots.search.solver import reaches
from games.bots.search.transpositions import new_table
from games.engine.cards import TOTAL_POINTS
from games.engine.scoring import JANI_LOSS_POINTS, JANI_WIN_POINTS, WINNING_POINTS

POINTS_TABLE, MAZA_ZOLE_TABLE = new_table(), new_table()


def solved_grade(position: Position, hands: Masks, aside: int) -> int:
    if position.contract == MAZA_ZOLE:
        return WON if can_be_made(MAZA_ZOLE_TABLE, position, hands) else LOST
    buried = points(aside) if position.contract == LIELAIS else 0
    taken = position.taken[position.declarer]

    def gets(in_tricks: int) -> bool:
        return reaches(POINTS_TABLE, position, hands, in_tricks)

    # The solver counts points, so it overlooks a trick to come that holds none.
    if gets(WINNING_POINTS - buried):
        if not gets(JANI_WIN_POINTS - buried):
            return WON
        sweeps = sum(position.taken) == taken and gets(TOTAL_POINTS - points(aside))
        return ALL_TRICKS if sweeps else WON_HEAVILY
    if gets(JANI_LOSS_POINTS + 1 - buried):
        return LOST
    return LOST_HEAVILY if taken or gets(1) else NO_TRICK
