"""From the numbers that the players think in, back to the engine's moves."""

from games.bots.bits import CARD, split
from games.bots.position import LIELAIS, MAZA_ZOLE, PASSED, ZOLE
from games.engine import Action, Bid, Move

BID_FOR = {PASSED: Bid.PASS, LIELAIS: Bid.PICK, ZOLE: Bid.ZOLE, MAZA_ZOLE: Bid.MAZA_ZOLE}


def bid_moves(contract: int) -> tuple[Move, ...]:
    return (Move(Action.BID, BID_FOR[contract].value),)


def burial_moves(cards: int) -> tuple[Move, ...]:
    return tuple(Move(Action.BURY, CARD[card]) for card in split(cards))


def card_moves(card: int) -> tuple[Move, ...]:
    return (Move(Action.PLAY, CARD[card]),)
