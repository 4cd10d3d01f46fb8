"""Which rules of thumb apply to a seat."""

from games.bots.basic.ducking import avoid_tricks, force_a_trick
from games.bots.basic.taking import take_points
from games.bots.bits import ALL, count, legal
from games.bots.position import GALDS, LIELAIS, MAZA_ZOLE, Position


def choose_card(position: Position, hand: int, aside: int) -> int:
    """The card for the seat in turn. Only a lielais looks at `aside`, the two cards out of play."""
    cards = legal(hand, position.lead)
    if count(cards) == 1:
        return cards
    declaring = position.turn == position.declarer
    buried = aside if declaring and position.contract == LIELAIS else 0
    unseen = ALL & ~(position.played | hand | buried)
    if position.contract == GALDS or (position.contract == MAZA_ZOLE and declaring):
        return avoid_tricks(position, hand, unseen)
    if position.contract == MAZA_ZOLE:
        return force_a_trick(position, hand, unseen)
    return take_points(position, hand, unseen)
