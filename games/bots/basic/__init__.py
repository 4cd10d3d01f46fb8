"""The `basic` level: rules of thumb, with no search and no chance.

`strong` compiles the same rules, to guess what the others hold and how a deal may go on. So the
modules of this package keep to the Python that numba understands.
"""

from games.bots.answers import bid_moves, burial_moves, card_moves
from games.bots.basic.bidding import choose_bid, choose_overcall, terms_of
from games.bots.basic.burying import best_burial
from games.bots.basic.playing import choose_card
from games.bots.basic.rondo import rondo_card, rondo_of
from games.bots.bits import ALL, mask_of
from games.bots.position import position_of
from games.engine import Bid, Contract, Move, Phase, SeatView


def decide(view: SeatView) -> tuple[Move, ...]:
    hand, buried = mask_of(view.hand), mask_of(view.buried)
    if view.phase is Phase.BIDDING:
        if Bid.MAZA_ZOLE in view.bids:
            return bid_moves(choose_overcall(hand))
        return bid_moves(choose_bid(hand, terms_of(view), len(view.bids)))
    if view.contract is Contract.RONDO:
        rondo = rondo_of(view)
        return card_moves(rondo_card(rondo, hand, ALL & ~(rondo.played | hand)))
    if view.phase is Phase.BURYING:
        return burial_moves(best_burial(hand | buried, buried) & hand)
    return card_moves(choose_card(position_of(view), hand, buried))
