"""The arena's yardstick, a plain sampling search. Outside a declared game it is `basic`.

For a card it solves 20 layouts that fit the voids, the bids and the burial, and takes the most
game points, or among equals the most card points. It reads nothing else into the cards played.
"""

import random
from functools import lru_cache

from games.bots import basic
from games.bots.answers import card_moves
from games.bots.basic.bidding import choose_bid
from games.bots.basic.burying import best_burial
from games.bots.bits import split, weakest
from games.bots.payoffs import payoff_table
from games.bots.position import GALDS, LIELAIS, MAZA_ZOLE, PASSED, Masks, after, next_seat, toggled
from games.bots.search.jit import compiled, inner
from games.bots.search.layouts import (
    ASIDE,
    Evidence,
    Weights,
    Worlds,
    as_dealt,
    by_weight,
    evidence_of,
    lay_out,
)
from games.bots.search.ordering import distinct_cards
from games.bots.search.solver import solve
from games.bots.search.verdicts import POINTS_TABLE, solved_grade
from games.engine import Contract, Move, Phase, SeatView

SOLVED_WORLDS = 20
CANDIDATES = 1000
# The weight of a bid or burial that `basic` would not make. It counts when nothing else fits.
MISFIT = 0.001
TALONS = 45


# A match meets the same view again as it turns the seats, and luck should not differ there.
@lru_cache(maxsize=128)
def decide(view: SeatView) -> tuple[Move, ...]:
    if view.seat is None or view.phase is not Phase.PLAYING or view.contract is Contract.RONDO:
        return basic.decide(view)
    seen = evidence_of(view, view.seat)
    position = seen.position
    cards = split(distinct_cards(position, seen.hand, seen.buried))[::-1]
    if position.contract == GALDS or len(cards) == 1:
        return basic.decide(view)
    worlds = guesses(seen, random.Random(repr(view))).tolist()
    payoffs = payoff_table(view, view.seat)[position.contract][position.declarer]
    totals = dict.fromkeys(cards, 0)
    for a, b, c, aside, _ in worlds:
        for card in cards:
            hands = toggled((a, b, c), seen.seat, card)
            totals[card] += payoffs[solved_grade(after(position, card), hands, aside)]
    best = [card for card in cards if totals[card] == max(totals.values())]
    if len(best) == 1 or position.contract == MAZA_ZOLE:
        return card_moves(best[0])
    totals, side = dict.fromkeys(best, 0), 1 if seen.seat == position.declarer else -1
    for a, b, c, *_ in worlds:
        taken = solve(POINTS_TABLE, position, (a, b, c))
        for card in best:
            hands = toggled((a, b, c), seen.seat, card)
            totals[card] += side * solve(POINTS_TABLE, after(position, card), hands, taken)
    return card_moves(max(best, key=totals.__getitem__))


def guesses(seen: Evidence, rng: random.Random) -> Worlds:
    worlds, weights = lay_out(seen, CANDIDATES, rng)
    _weigh(worlds, weights, seen)
    return worlds[by_weight(weights, SOLVED_WORLDS, rng)]


@compiled()
def _weigh(worlds: Worlds, weights: Weights, seen: Evidence) -> None:
    for row in range(len(worlds)):
        weights[row] *= _fit(seen, as_dealt(seen, worlds, row), worlds[row, ASIDE])


@inner
def _fit(seen: Evidence, dealt: Masks, aside: int) -> float:
    fit, seat = 1.0, seen.forehand
    for passes in range(seen.passes):
        if seat != seen.seat and choose_bid(dealt[seat], seen.terms, passes) != PASSED:
            fit *= MISFIT
        seat = next_seat(seat)
    contract = seen.position.contract
    if seat == seen.seat:
        return fit
    if contract != LIELAIS:
        return fit * (1 if choose_bid(dealt[seat], seen.terms, seen.passes) == contract else MISFIT)
    ten = firsts = dealt[seat] | aside
    picks = 0
    while firsts:
        first = weakest(firsts)
        seconds = firsts = firsts ^ first
        while seconds:
            picks += choose_bid(ten ^ first ^ weakest(seconds), seen.terms, seen.passes) == LIELAIS
            seconds ^= weakest(seconds)
    return fit * max(picks / TALONS, MISFIT) * (1 if best_burial(ten, 0) == aside else MISFIT)
