"""What a hand is worth, and what to bid on it. The numbers are fitted to simulated deals."""

from typing import NamedTuple

from games.bots.bits import (
    ACES,
    BIT,
    FAT,
    JACKS,
    KINGS,
    NINES,
    PLAIN,
    PLAIN_SUITS,
    QUEENS,
    TRUMPS,
    below,
    count,
    weakest,
)
from games.bots.position import LIELAIS, MAZA_ZOLE, PASSED, ZOLE
from games.engine import Bid, SeatView
from games.engine.rules import BIDDERS

# Ten points of strength multiply the odds of winning a lielais by about e.
TRUMP_WORTH = 10
JACK_EXTRA = 2
FAT_TRUMP_EXTRA = 5
QUEEN_EXTRA = 4
# What a queen adds for each queen that it beats.
QUEEN_STEP = 2
ACE_WORTH = 9
QC, QS, QH = BIT["QC"], BIT["QS"], BIT["QH"]

# A little bolder than is best against `basic` itself, which pays off against weaker defence.
PICK_STRENGTH = 72
ZOLE_STRENGTH = 95
# Where a zole need only beat passing, not a lielais.
FORCED_ZOLE_STRENGTH = 90
# A pass shows a weak hand, and a pule adds to the prize of a lielais.
EACH_PASS_DISCOUNT = 2
PULE_DISCOUNT = 4
# A third payer raises a declarer's stake by half, while passing costs the same.
THIRD_PAYER_CAUTION = 2
# The last to bid passes into a rondo, which a middling hand is likely to lose.
RONDO_DISCOUNT = 12
# Passing leaves a mazā zole to be paid for.
OVERCALL_STRENGTH = 86

GUARDED_CARD_SAFETY = 7
KING_SUIT_SAFETY = 5
BARE_TEN_DANGER = 3
BARE_ACE_DANGER = 11
HIGH_TRUMP_DANGER = 3
LEAD_DANGER = 10
MAZA_ZOLE_SAFETY = 22


class Terms(NamedTuple):
    """What the table allows and what is at stake."""

    may_pick: bool
    may_maza_zole: bool
    galds: bool
    pule_to_win: bool
    # Those who settle with a declarer: three when a dealer sits out.
    payers: int
    # All pass into a rondo, and a mazā zole may be overcalled.
    rondo: bool = False


def terms_of(view: SeatView) -> Terms:
    rules, payers = view.rule_set, view.lineup.size - 1
    may_pick, may_maza_zole = Bid.PICK in rules.bids, Bid.MAZA_ZOLE in rules.bids
    return Terms(
        may_pick, may_maza_zole, rules.has_galds, bool(view.pules), payers, rules.has_rondo
    )


def strength(hand: int) -> int:
    return (
        TRUMP_WORTH * count(hand & TRUMPS)
        + JACK_EXTRA * count(hand & JACKS)
        + FAT_TRUMP_EXTRA * count(hand & TRUMPS & FAT)
        + QUEEN_EXTRA * count(hand & QUEENS)
        + QUEEN_STEP * (3 * count(hand & QC) + 2 * count(hand & QS) + count(hand & QH))
        + ACE_WORTH * count(hand & PLAIN & ACES)
    )


def pick_threshold(terms: Terms, passes: int) -> int:
    usual = PICK_STRENGTH + THIRD_PAYER_CAUTION * (terms.payers - 2)
    usual -= RONDO_DISCOUNT if terms.rondo and passes == BIDDERS - 1 else 0
    return usual - EACH_PASS_DISCOUNT * passes - PULE_DISCOUNT * terms.pule_to_win


def zole_threshold(terms: Terms, passes: int) -> int:
    if terms.may_pick:
        return ZOLE_STRENGTH - passes + PULE_DISCOUNT * terms.pule_to_win
    return FORCED_ZOLE_STRENGTH - passes


def maza_zole_margin(hand: int, passes: int) -> int:
    """How much safer the hand is than a mazā zole needs. Low cards guard the ones above them."""
    safety = 0 if passes else -LEAD_DANGER
    for plain in PLAIN_SUITS:
        cards = hand & plain
        if cards & NINES:
            safety += GUARDED_CARD_SAFETY * count(cards)
        elif cards & KINGS:
            safety += KING_SUIT_SAFETY
        elif cards:
            safety -= BARE_ACE_DANGER if cards & ACES else BARE_TEN_DANGER
    trumps, guards = hand & TRUMPS, 0
    while trumps:
        safety -= HIGH_TRUMP_DANGER * max(count(TRUMPS & below(weakest(trumps))) - 2 * guards, 0)
        trumps ^= weakest(trumps)
        guards += 1
    return safety - MAZA_ZOLE_SAFETY


def choose_bid(hand: int, terms: Terms, passes: int) -> int:
    if strength(hand) >= zole_threshold(terms, passes):
        return ZOLE
    if terms.may_maza_zole and maza_zole_margin(hand, passes) >= 0:
        return MAZA_ZOLE
    if terms.may_pick and strength(hand) >= pick_threshold(terms, passes):
        return LIELAIS
    return PASSED


def choose_overcall(hand: int) -> int:
    return ZOLE if strength(hand) >= OVERCALL_STRENGTH else PASSED
