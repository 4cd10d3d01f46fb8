"""How a deal ends after a choice, if everyone plays on seeing only their own cards."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.basic.bidding import choose_bid, choose_overcall
from games.bots.basic.burying import best_burial
from games.bots.bits import points
from games.bots.network.model import Network, trained
from games.bots.network.playing import finish
from games.bots.payoffs import GRADES, ending_of
from games.bots.position import (
    GALDS,
    LIELAIS,
    MAZA_ZOLE,
    NOBODY,
    PASSED,
    ZOLE,
    Masks,
    Position,
    after,
    next_seat,
    opening,
    toggled,
)
from games.bots.search import rondo
from games.bots.search.jit import compiled, inner
from games.bots.search.layouts import ASIDE, THUMBS, Evidence, Worlds, as_dealt
from games.engine.seats import HANDS

# See payoffs.payoff_table.
Payoffs: TypeAlias = NDArray[np.int64]

BID, BURIAL, CARD = range(3)
BIDDERS, GRADE_COUNT = len(HANDS), len(GRADES)
NO_ENDING = -1


class Results(NamedTuple):
    """One for each layout."""

    # Places in the flattened payoffs, or NO_ENDING where all pass and no galds follows.
    endings: NDArray[np.int64]
    # In the tricks of the seat that the ending is about, with its burial.
    card_points: NDArray[np.int64]


@inner
def ending_number(contract: int, seat: int, grade: int) -> int:
    return (contract * BIDDERS + seat) * GRADE_COUNT + grade


def play_out(worlds: Worlds, seen: Evidence, kind: int, choice: int) -> Results:
    """After a choice of the given kind: BID, BURIAL or CARD."""
    results = Results(np.full(len(worlds), NO_ENDING), np.zeros(len(worlds), np.int64))
    _play_out(results, np.ascontiguousarray(worlds), trained(), seen, kind, choice)
    return results


def rondo_scores(worlds: Worlds, seen: Evidence, results: Results) -> NDArray[np.int64]:
    """What a bid's playouts leave out: the score of a rondo, in the layouts where all pass."""
    scores, passed = np.zeros(len(worlds), np.int64), results.endings == NO_ENDING
    if seen.terms.rondo and passed.any():
        start = rondo.not_begun(seen.forehand)
        scores[passed] = rondo.play_out(worlds[passed], start, seen.seat).scores
    return scores


@compiled()
def _play_out(
    results: Results, worlds: Worlds, network: Network, seen: Evidence, kind: int, choice: int
) -> None:
    for row in range(len(worlds)):
        dealt, aside = as_dealt(seen, worlds, row), worlds[row, ASIDE]
        position, dealt, aside = chosen(seen, dealt, aside, kind, choice)
        if position.contract != PASSED:
            dealt = toggled(dealt, seen.seat, choice if kind == CARD else 0)
            end = finish(network, position, dealt, aside, worlds[row, THUMBS])
            seat, grade = ending_of(end, aside)
            results.endings[row] = ending_number(end.contract, seat, grade)
            buried = aside if end.contract == LIELAIS else 0
            results.card_points[row] = points(end.taken[seat] | buried)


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
    contract, declarer = bid, seen.seat
    if bid == PASSED and seen.maza_zole:
        contract, declarer = MAZA_ZOLE, (seen.forehand + seen.passes) % BIDDERS
    seat, passes = next_seat(seen.seat), seen.passes + 1
    while seat != seen.forehand:
        if contract == PASSED:
            contract, declarer = choose_bid(hands[seat], seen.terms, passes), seat
        elif contract == MAZA_ZOLE and seen.terms.rondo and choose_overcall(hands[seat]) == ZOLE:
            contract, declarer = ZOLE, seat
        seat, passes = next_seat(seat), passes + 1
    if contract == PASSED:
        contract, declarer = GALDS if seen.terms.galds else PASSED, NOBODY
    return opening(contract, declarer, seen.forehand)
