"""What a choice is worth if everyone goes on by the rules of thumb, seeing only their own cards."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.basic.bidding import choose_bid
from games.bots.basic.burying import best_burial
from games.bots.basic.playing import choose_card
from games.bots.payoffs import ending_of
from games.bots.position import (
    GALDS,
    LIELAIS,
    MAZA_ZOLE,
    NOBODY,
    PASSED,
    Masks,
    Position,
    after,
    next_seat,
    opening,
    toggled,
)
from games.bots.search.jit import compiled, inner
from games.bots.search.layouts import ASIDE, Evidence, Worlds
from games.engine.seats import HANDS

# See payoffs.payoff_table.
Payoffs: TypeAlias = NDArray[np.int64]

BID, BURIAL, CARD = range(3)
BIDDERS = len(HANDS)


def average_payoff(
    worlds: Worlds, seen: Evidence, payoffs: Payoffs, kind: int, choice: int
) -> float:
    """The mean over the layouts, after a choice of the given kind: BID, BURIAL or CARD."""
    endings = np.zeros_like(payoffs)
    count_endings(endings, worlds, seen, kind, choice)
    return int(np.vdot(endings, payoffs)) / len(worlds)


@compiled()
def count_endings(endings: Payoffs, worlds: Worlds, seen: Evidence, kind: int, choice: int) -> None:
    """Add each layout's ending to a table shaped like the payoffs. A passed deal adds nothing."""
    for row in range(len(worlds)):
        hands, aside = (worlds[row, 0], worlds[row, 1], worlds[row, 2]), worlds[row, ASIDE]
        position, hands, aside = chosen(seen, hands, aside, kind, choice)
        if position.contract != PASSED:
            seat, grade = ending_of(_finish_play(position, hands, aside), aside)
            endings[position.contract, seat, grade] += 1


@inner
def chosen(
    seen: Evidence, hands: Masks, aside: int, kind: int, choice: int
) -> tuple[Position, Masks, int]:
    """The play, the hands and the cards aside after a choice, and any bids and burial it leaves."""
    position = seen.position
    if kind == CARD:
        hands, position = toggled(hands, seen.seat, choice), after(position, choice)
    elif kind == BID:
        position = _finish_bidding(seen, hands, choice)
    if kind != CARD and position.contract == LIELAIS:
        buried = choice if kind == BURIAL else best_burial(hands[position.declarer] | aside, 0)
        hands, aside = toggled(hands, position.declarer, aside ^ buried), buried
    return position, hands, aside


@inner
def _finish_bidding(seen: Evidence, hands: Masks, bid: int) -> Position:
    seat, passes = seen.seat, seen.passes + 1
    while bid == PASSED and passes < BIDDERS:
        seat = next_seat(seat)
        bid = choose_bid(hands[seat], seen.terms, passes)
        passes += 1
    if bid == PASSED:
        seat, bid = NOBODY, GALDS if seen.terms.galds else PASSED
    return opening(bid, seat, seen.forehand)


@inner
def _finish_play(position: Position, hands: Masks, aside: int) -> Position:
    while hands[position.turn]:
        if position.contract == MAZA_ZOLE and position.taken[position.declarer]:
            break
        card = choose_card(position, hands[position.turn], aside)
        hands, position = toggled(hands, position.turn, card), after(position, card)
    return position
