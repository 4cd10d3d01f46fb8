"""Which card the solver tries next, and which it need not try at all. Seat 0 is the declarer."""

from games.bots.bits import (
    ALL,
    COURTS,
    FAT,
    KINGS,
    PLAIN,
    QUEENS,
    TRUMPS,
    above,
    beaters,
    below,
    count,
    fattest,
    leanest,
    legal,
    points,
    strongest,
    suit,
    weakest,
)
from games.bots.position import Masks, Position, next_seat
from games.bots.search.jit import inner

# Whose a trick is sure to be, from the side of the seat in turn.
OURS, THEIRS, OPEN = range(3)

# The merits of a lead, fitted to keep the search small.
WINNING_LEAD = 40
DEFENDERS_TRUMP_LEAD = -25
EACH_REPLY = -6
EACH_POINT_WON = 4
EACH_POINT_LOST = -2
NO_MERIT = -1000


@inner
def _promising_lead(cards: int, hands: Masks, seat: int) -> int:
    foes = (hands[1], hands[2]) if seat == 0 else (hands[0], 0)
    partner = 0 if seat == 0 else hands[3 - seat]
    best, best_merit = 0, NO_MERIT
    while cards:
        card = weakest(cards)
        cards ^= card
        ours, theirs = legal(partner, card), legal(foes[0], card) | legal(foes[1], card)
        threat = strongest(theirs & beaters(card))
        if not threat or ours & beaters(threat):
            merit = WINNING_LEAD + EACH_POINT_WON * points(card | fattest(ours))
        else:
            merit = EACH_POINT_LOST * points(card)
        merit += EACH_REPLY * count(ours | theirs)
        merit += DEFENDERS_TRUMP_LEAD if seat != 0 and card & TRUMPS else 0
        if merit > best_merit:
            best, best_merit = card, merit
    return best


@inner
def _promising_reply(cards: int, hands: Masks, seat: int, lead: int, second: int) -> int:
    top = second & beaters(lead) or lead
    winners = cards & beaters(top)
    if second:
        ours = seat == (1 if top == lead else 2)
    else:
        threats = legal(hands[next_seat(seat)], lead) & beaters(lead)
        ours = seat == (1 if threats else 2)
        if threats and seat != 1:
            forcing = weakest(winners & COURTS) if threats & FAT else 0
            winners = winners & beaters(strongest(threats)) or forcing
    if ours:
        return strongest(cards & FAT & PLAIN) or fattest(cards)
    return fattest(winners) or leanest(cards)


@inner
def _fate(card: int, hands: Masks, seat: int, lead: int, second: int) -> int:
    """Whose the trick will be after `card`, whatever the others play."""
    if second:
        top = second & beaters(lead) or lead
        return OURS if card & beaters(top) or seat == (1 if top == lead else 2) else THEIRS
    if lead:
        top = card & beaters(lead) or lead
        replies = legal(hands[next_seat(seat)], lead)
        holding = top == card or seat == 2
        if not replies & beaters(top) or (seat == 1 and holding):
            return OURS if holding else THEIRS
        if not replies & ~beaters(top) or (seat == 0 and not holding):
            return OURS if seat == 1 else THEIRS
        return OPEN
    if seat == 0:
        left, right = legal(hands[1], card), legal(hands[2], card)
        if not (left | right) & beaters(card):
            return OURS
        return OPEN if left & ~beaters(card) and right & ~beaters(card) else THEIRS
    theirs, partners = legal(hands[0], card), legal(hands[3 - seat], card)
    threat = strongest(theirs & beaters(card))
    if not threat or not partners & ~beaters(threat):
        return OURS
    return OPEN if theirs & ~beaters(card) or partners & beaters(weakest(theirs)) else THEIRS


@inner
def run_of(card: int, hand: int, live: int) -> int:
    """`card` and its neighbours in the hand: those with no other live card ranking in between."""
    others = live & ~hand
    ceiling, floor = weakest(others & above(card)), strongest(others & below(card))
    return hand & suit(card) & below(ceiling) & (above(floor) if floor else -1)


@inner
def distinct_cards(position: Position, hand: int, buried: int) -> int:
    """The legal cards, but only the weakest of those that are alike in rank and points."""
    live = ALL & ~(position.played | buried) | position.lead | position.second
    cards = rest = legal(hand, position.lead)
    while rest:
        card = weakest(rest)
        rest ^= card
        higher = weakest(live & above(card)) & rest & TRUMPS
        if higher and card & TRUMPS and points(higher) == points(card):
            cards ^= higher
    return cards


@inner
def next_try(cards: int, hands: Masks, seat: int, lead: int, second: int) -> tuple[int, int, bool]:
    """The most promising of `cards`, its run, and whether it is surely the best of that run.

    It is when the trick's fate is sealed: our side gets the most points, theirs the fewest.
    """
    if count(cards) == 1:
        return cards, cards, True
    if lead:
        card = _promising_reply(cards, hands, seat, lead, second)
    else:
        card = _promising_lead(cards, hands, seat)
    run = cards & run_of(card, hands[seat], hands[0] | hands[1] | hands[2] | lead | second)
    fate = OPEN if run == card else _fate(card, hands, seat, lead, second)
    if fate == OPEN:
        return card, run, False
    if fate == OURS:
        card = strongest(run & FAT or run & KINGS or run)
    else:
        card = weakest(run & ~(FAT | KINGS | QUEENS) or run & QUEENS or run)
    return card, run, True
