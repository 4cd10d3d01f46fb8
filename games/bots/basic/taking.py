"""Rules of thumb for lielais and zole, where both sides want card points."""

from games.bots.bits import (
    BLANKS,
    COURTS,
    FAT,
    JACKS,
    KING_POINTS,
    KINGS,
    PLAIN,
    PLAIN_SUITS,
    QUEENS,
    TEN_POINTS,
    TRUMPS,
    above,
    beaters,
    count,
    fattest,
    leanest,
    legal,
    points,
    strongest,
    suit,
    weakest,
)
from games.bots.position import Position, holder, next_seat, pot, previous_seat, top_card

# The merits of a defender's lead.
TRUMP_LEAD_THROUGH = 0
TRUMP_LEAD_UP_TO = -20
FORCING_LEAD_THROUGH = 20
FORCING_LEAD_UP_TO = -5
SURE_TRICK = 40
EACH_CARD_OUT = 6
NO_MERIT = -1000


def take_points(position: Position, hand: int, unseen: int) -> int:
    if position.second:
        return _play_last(position, legal(hand, position.lead))
    if position.lead:
        return _play_second(position, legal(hand, position.lead), unseen)
    if position.turn == position.declarer:
        return _declarers_lead(position, hand, unseen)
    return _defenders_lead(position, hand, unseen)


def _masters(cards: int, rivals: int) -> int:
    return cards & above(strongest(rivals)) if rivals else cards


def _declarers_lead(position: Position, hand: int, unseen: int) -> int:
    """Draw trumps if the top ones can, cash aces, give up cheap losers, and force out trumps."""
    left, right = (
        position.voids[next_seat(position.turn)],
        position.voids[previous_seat(position.turn)],
    )
    trumps, trumps_out = hand & TRUMPS, unseen & TRUMPS & ~(left & right)
    ruffed = (0 if left & TRUMPS else left) | (0 if right & TRUMPS else right)
    winners = likely_winners = 0
    for plain in PLAIN_SUITS:
        masters = _masters(hand & plain, unseen & plain)
        winners |= masters
        if count(unseen & plain) >= 2 and not ruffed & plain:
            likely_winners |= masters
    if not trumps_out:
        return strongest(winners) or weakest(trumps) or leanest(hand)
    top_trumps = _masters(trumps, trumps_out)
    if winners and count(trumps) * 2 <= count(trumps_out):
        return strongest(likely_winners or winners)
    if count(top_trumps) * 2 >= count(trumps_out):
        return weakest(top_trumps)
    if likely_winners:
        return strongest(likely_winners)
    if hand & PLAIN & ~(winners | FAT):
        return leanest(hand & PLAIN & ~winners)
    # A jack is led only to keep the ace and ten of trumps from taking the trick.
    low = trumps & ~(COURTS | FAT)
    if count(trumps & COURTS) >= 2 and (trumps_out & FAT or not low):
        return weakest(trumps & COURTS)
    return weakest(low or top_trumps) or leanest(hand & PLAIN & ~FAT or hand)


def _defenders_lead(position: Position, hand: int, unseen: int) -> int:
    """A long suit or a low trump through the declarer, a short suit up to the declarer."""
    through = next_seat(position.turn) == position.declarer
    theirs = unseen & ~position.voids[position.declarer]
    best, best_merit = 0, NO_MERIT
    while hand:
        card = weakest(hand)
        hand ^= card
        if card & PLAIN and not theirs & beaters(card):
            merit = SURE_TRICK + points(card)
        elif card & TRUMPS:
            merit = (TRUMP_LEAD_THROUGH if through else TRUMP_LEAD_UP_TO) - points(card)
        elif not theirs & suit(card):
            merit = FORCING_LEAD_THROUGH + points(card) if through else FORCING_LEAD_UP_TO
        else:
            merit = EACH_CARD_OUT * (count(unseen & suit(card)) - 2) * (-1 if through else 1)
        if merit > best_merit:
            best, best_merit = card, merit
    return best


def _smear(cards: int) -> int:
    """Add points to the partner's trick, from a plain suit if there is a choice."""
    return fattest(cards & PLAIN or cards)


def _throw(cards: int) -> int:
    """Give the other side little, but a ten rather than a queen, which should take a trick."""
    if not cards & (BLANKS | KINGS | JACKS):
        return weakest(cards)
    return leanest(cards & PLAIN & ~FAT or cards)


def _play_last(position: Position, cards: int) -> int:
    declaring = position.turn == position.declarer
    if not declaring and holder(position) != position.declarer:
        return _smear(cards)
    winners = cards & beaters(top_card(position))
    if not winners:
        return _throw(cards)
    dear = COURTS if declaring else QUEENS
    if pot(position) <= KING_POINTS and not winners & ~dear and cards & BLANKS:
        return leanest(cards)
    return fattest(winners)


def _play_second(position: Position, cards: int, unseen: int) -> int:
    lead, third = position.lead, next_seat(position.turn)
    thirds = unseen & ~position.voids[third]
    if position.declarer == third or position.declarer == position.turn:
        return _play_before_a_foe(position, cards, thirds)
    # The declarer has led, and the partner is still to play.
    winners = cards & beaters(lead)
    if lead & TRUMPS:
        higher = count(thirds & beaters(lead))
        # A queen is saved when the partner can probably take the trick.
        leave_to_partner = higher >= 3 and cards & FAT != 0 and not winners & ~QUEENS
        if winners and not leave_to_partner:
            return fattest(winners)
        return _smear(cards) if higher >= 2 else _throw(cards)
    if winners:
        return fattest(winners)
    return _smear(cards) if legal(thirds, lead) & beaters(lead) else _throw(cards)


def _play_before_a_foe(position: Position, cards: int, foes: int) -> int:
    """Take the trick if that is cheap and safe, or if it is rich. `foes` is what may follow."""
    lead, declaring = position.lead, position.turn == position.declarer
    # A declarer is shorter in the plain suits than a defender, having buried some.
    follows = lead & TRUMPS != 0 or count(foes & suit(lead)) >= (1 if declaring else 2)
    threats = foes & (suit(lead) if follows else suit(lead) | TRUMPS)
    if not declaring and not threats & beaters(lead):
        return _smear(cards)
    winners = cards & beaters(lead)
    safe = _masters(winners, threats)
    if safe & ~COURTS:
        return fattest(safe)
    if pot(position) >= TEN_POINTS and (safe or winners & COURTS):
        return weakest(safe) or strongest(winners)
    if declaring and _masters(winners & PLAIN, foes & suit(lead)):
        return strongest(winners)
    # A jack keeps the last player from taking the trick with the ace or ten of trumps.
    if winners & COURTS and not lead & COURTS and foes & TRUMPS & FAT:
        return weakest(winners & COURTS)
    if declaring and lead & PLAIN and winners & TRUMPS & ~FAT:
        return weakest(winners & ~FAT)
    return _throw(cards)
