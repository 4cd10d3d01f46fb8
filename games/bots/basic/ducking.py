"""Rules of thumb for mazā zole, galds and rondo, where nobody wants a trick."""

from games.bots.bits import above, beaters, below, count, legal, strongest, suit, weakest
from games.bots.position import Position, holder, next_seat, top_card


def avoid_tricks(position: Position, hand: int, unseen: int) -> int:
    """The play of a mazā zole's declarer, and of everyone in galds."""
    if not position.lead:
        return safest_lead(hand, unseen)
    cards = legal(hand, position.lead)
    return duck(cards, top_card(position), position.second != 0, hand, unseen)


def duck(cards: int, top: int, is_last: bool, hand: int, unseen: int) -> int:
    """Stay under the card that holds the trick, and if none can, be rid of a high one."""
    losers = cards & ~beaters(top)
    if losers:
        return _most_dangerous(losers, hand, unseen)
    if is_last or not unseen & beaters(weakest(cards)):
        return strongest(cards)
    return weakest(cards)


def force_a_trick(position: Position, hand: int, unseen: int) -> int:
    """The defence of a mazā zole: stay under the declarer, and shed high cards when that fails."""
    theirs = unseen & ~position.voids[position.declarer]
    if not position.lead:
        return _most_awkward_lead(hand, theirs)
    cards = legal(hand, position.lead)
    to_come = not position.second and next_seat(position.turn) == position.declarer
    if to_come and theirs & suit(position.lead) & above(position.lead):
        return strongest(cards & ~beaters(position.lead)) or weakest(cards)
    if holder(position) == position.declarer:
        return strongest(cards & ~beaters(top_card(position)) or cards)
    return strongest(cards)


def _risk(card: int, hand: int, unseen: int) -> float:
    """How likely a card is to take a trick: the share of its suit's unseen cards that it beats."""
    out = unseen & suit(card)
    if not out:
        return 0.0
    guards = count(hand & suit(card) & below(card))
    return (count(out & below(card)) - guards / 2) / count(out)


def _most_dangerous(cards: int, hand: int, unseen: int) -> int:
    if not cards & ~suit(weakest(cards)):
        return strongest(cards)
    worst = weakest(cards)
    while cards:
        card = weakest(cards)
        cards ^= card
        if _risk(card, hand, unseen) >= _risk(worst, hand, unseen):
            worst = card
    return worst


def safest_lead(hand: int, unseen: int) -> int:
    """The card that the others are least able to duck, and of those the highest."""
    best, least = 0, 2.0
    while hand:
        card = weakest(hand)
        hand ^= card
        out = unseen & suit(card)
        risk = count(out & below(card)) / count(out) if out else 1.0
        if risk <= least:
            best, least = card, risk
    return best


def _most_awkward_lead(hand: int, theirs: int) -> int:
    """The card with the most of the declarer's possible cards above it and the fewest below."""
    best, most = 0, -2.0
    while hand:
        card = weakest(hand)
        hand ^= card
        out = theirs & suit(card)
        awkwardness = count(out & above(card)) / count(out) if out else -1.0
        if awkwardness > most:
            best, most = card, awkwardness
    return best
