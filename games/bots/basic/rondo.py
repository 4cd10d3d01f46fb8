"""A rondo in numbers. It has a fourth player, the dealer, so it has a position of its own."""

from typing import NamedTuple

from games.bots.basic.ducking import duck, safest_lead
from games.bots.bits import BIT, beaters, legal, mask_of
from games.engine import SeatView
from games.engine.seats import DEALER, HANDS

LAST_HAND = len(HANDS) - 1


class Rondo(NamedTuple):
    turn: int
    forehand: int
    # Of the trick in progress: its lead, the card that holds it, whose that is, and all its cards.
    lead: int
    top: int
    holder: int
    pot: int
    # How many of the three hands have played to it.
    followed: int
    # All that have been seen, the dealer's too.
    played: int
    # By hand and then the dealer: the cards in their finished tricks.
    taken: tuple[int, int, int, int]


def rondo_of(view: SeatView) -> Rondo:
    trick, turn = view.trick, view.forehand if view.turn is None else view.turn
    a, b, c, d = (
        mask_of(card for each in view.tricks if each.winner == hand for card in each.cards)
        for hand in (*HANDS, DEALER)
    )
    lead = BIT[trick.cards[0]] if trick.cards else 0
    top = BIT[trick.by_seat[trick.winner]] if trick.cards else 0
    pot = mask_of(trick.cards)
    return Rondo(
        turn,
        view.forehand,
        lead,
        top,
        trick.winner,
        pot,
        len(trick.played),
        a | b | c | d | pot,
        (a, b, c, d),
    )


def after_lead(rondo: Rondo, card: int) -> Rondo:
    """The dealer's."""
    first = rondo.forehand
    return Rondo(first, first, card, card, DEALER, card, 0, rondo.played | card, rondo.taken)


def after_card(rondo: Rondo, card: int) -> Rondo:
    turn, forehand, lead, top, holder, pot, followed, played, taken = rondo
    if not lead or card & beaters(top):
        top, holder = card, turn
    if followed < LAST_HAND:
        turn = 0 if turn == LAST_HAND else turn + 1
        return Rondo(
            turn,
            forehand,
            lead or card,
            top,
            holder,
            pot | card,
            followed + 1,
            played | card,
            taken,
        )
    pot |= card
    taken = (
        taken[0] | (pot if holder == 0 else 0),
        taken[1] | (pot if holder == 1 else 0),
        taken[2] | (pot if holder == 2 else 0),
        taken[3] | (pot if holder == DEALER else 0),
    )
    turn = forehand if holder == DEALER else holder
    return Rondo(turn, forehand, 0, 0, holder, 0, 0, played | card, taken)


def rondo_card(rondo: Rondo, hand: int, unseen: int) -> int:
    if not rondo.lead:
        return safest_lead(hand, unseen)
    return duck(legal(hand, rondo.lead), rondo.top, rondo.followed == LAST_HAND, hand, unseen)
