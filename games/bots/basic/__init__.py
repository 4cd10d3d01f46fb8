"""The `basic` level: rules of thumb, with no search and no chance."""

from games.engine import Action, Bid, Move, Phase, SeatView
from games.engine.cards import TRUMPS, card_points
from games.engine.rules import TALON_SIZE


def decide(view: SeatView) -> tuple[Move, ...]:
    if view.phase is Phase.BIDDING:
        trumps = sum(card in TRUMPS for card in view.hand)
        bid = Bid.PICK if Bid.PICK in view.rules.bids else Bid.ZOLE
        return (Move(Action.BID, bid if trumps > 5 else Bid.PASS),)
    if view.phase is Phase.BURYING:
        cards = sorted(view.hand, key=lambda card: (card in TRUMPS, -card_points([card])))
        return tuple(Move(Action.BURY, card) for card in cards[: TALON_SIZE - len(view.buried)])
    return (Move(Action.PLAY, view.playable[0]),)
