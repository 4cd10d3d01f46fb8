"""How a rondo ends after a choice, if everyone plays on by rules of thumb.

Neither the network nor the solver knows its four-card tricks.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.bots.basic.rondo import Rondo, after_card, after_lead, rondo_card
from games.bots.bits import ALL, points, weakest
from games.bots.search.jit import compiled, inner
from games.bots.search.layouts import ASIDE, Worlds
from games.engine.scoring import rondo_pay, share_of_bill
from games.engine.seats import DEALER, HANDS

PLAYERS, BIDDERS = len(HANDS) + 1, len(HANDS)
inner(rondo_pay)
inner(share_of_bill)


class Endings(NamedTuple):
    """One for each layout, for the seat that chose."""

    scores: NDArray[np.int64]
    takes_trick: NDArray[np.int64]


def play_out(worlds: Worlds, rondo: Rondo, seat: int, card: int = 0) -> Endings:
    """After a card of the seat in turn, or with none, from the dealer's first lead."""
    endings = Endings(np.zeros(len(worlds), np.int64), np.zeros(len(worlds), np.int64))
    _play_out(endings, np.ascontiguousarray(worlds), rondo, int(seat), card)
    return endings


def not_begun(forehand: int) -> Rondo:
    return Rondo(forehand, forehand, 0, 0, forehand, 0, 0, 0, (0, 0, 0, 0))


@compiled()
def _play_out(endings: Endings, worlds: Worlds, start: Rondo, seat: int, card: int) -> None:
    for row in range(len(worlds)):
        rondo, trick_is_open = start, card != 0
        while rondo.played != ALL:
            talon = worlds[row, ASIDE] & ~rondo.played
            if talon != 0 and rondo.lead == 0:
                # Every other layout has the two in the other order.
                lower = weakest(talon)
                rondo = after_lead(rondo, lower if row % 2 or talon == lower else talon ^ lower)
            hand = worlds[row, rondo.turn] & ~rondo.played
            chosen = card & hand or rondo_card(rondo, hand, ALL & ~(rondo.played | hand))
            rondo = after_card(rondo, chosen)
            if trick_is_open and rondo.lead == 0:
                endings.takes_trick[row], trick_is_open = rondo.holder == seat, False
        endings.scores[row] = _score(rondo, seat)


@inner
def _score(rondo: Rondo, seat: int) -> int:
    most = 0
    for player in range(PLAYERS):
        most = max(most, points(rondo.taken[player]))
    if points(rondo.taken[seat]) < most:
        return rondo_pay(rondo.taken[seat] != 0, points(rondo.taken[seat]))
    bill = losers = place = 0
    for step in range(PLAYERS):
        player = (rondo.forehand + step) % BIDDERS if step < BIDDERS else DEALER
        own = points(rondo.taken[player])
        place = losers if player == seat else place
        losers += own == most
        bill += rondo_pay(rondo.taken[player] != 0, own) if own < most else 0
    return -share_of_bill(bill, losers, place)
