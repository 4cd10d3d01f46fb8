"""Players who know cards that they should not, and the tables at which they are measured."""

import itertools
import math
import random
from collections.abc import Callable
from dataclasses import dataclass

from games.bots import Level, decide
from games.bots.answers import card_moves
from games.bots.basic.burying import best_burial, burial_merit
from games.bots.basic.playing import choose_card
from games.bots.bits import (
    ALL,
    BIT,
    FAT,
    PLAIN,
    PLAIN_SUITS,
    TRUMPS,
    beaters,
    fattest,
    leanest,
    legal,
    mask_of,
    split,
    strongest,
)
from games.bots.position import LIELAIS, MAZA_ZOLE, Position, position_of, toggled
from games.bots.search.ordering import distinct_cards
from games.bots.search.reading_bids import BURIAL_SPREAD
from games.engine import DECK, Deal, Move, Phase, Rules, deal_from, seat_view
from games.engine.seats import HANDS, HandIndex
from moderation.detection.sharing.solving import card_worths

RULES = (Rules.P, Rules.PM, Rules.PM, Rules.GM)
GUESSES = 4

# From the deal, the hand whose cards are known, and the card that honest play would choose.
Cheat = Callable[[Deal, HandIndex, int, random.Random], int]


def _known(deal: Deal, friend: HandIndex) -> tuple[Position, int, int, int]:
    """The position, one's own cards, the friend's, and the third hand's with any unknown aside."""
    assert deal.turn is not None
    view = seat_view(deal, deal.turn)
    position, own, told = position_of(view), mask_of(view.hand), mask_of(deal.hand(friend))
    return position, own, told, ALL & ~(position.played | own | told | mask_of(view.buried))


def by_solver(deal: Deal, friend: HandIndex, honest: int, rng: random.Random) -> int:
    """The best card over a few guesses at the two cards aside, and of equals the honest one."""
    position, own, told, rest = _known(deal, friend)
    third = sum(HANDS) - position.turn - friend
    buried = mask_of(deal.buried) if position.turn == position.declarer else 0
    asides = [buried]
    if not buried:
        sure = rest & position.voids[third]
        pairs = [a | b for a, b in itertools.combinations(split(rest), 2) if not sure & ~(a | b)]
        ten = mask_of((*deal.dealt[HandIndex(third)], *deal.talon))
        buries = position.contract == LIELAIS
        odds = [math.exp(buries * burial_merit(ten, pair) / BURIAL_SPREAD) for pair in pairs]
        asides = rng.choices(pairs, odds, k=GUESSES)
    distinct = distinct_cards(position, own, buried)
    cards, totals = split(distinct), dict.fromkeys(split(distinct), 0)
    for aside in dict.fromkeys(asides):
        hands = toggled(toggled((0, 0, 0), position.turn, own), friend, told)
        worths = card_worths(position, toggled(hands, third, rest & ~aside), aside, cards)
        for card, worth in zip(cards, worths, strict=True):
            totals[card] += worth * asides.count(aside)
    best = max(cards[::-1], key=totals.__getitem__)
    return honest if totals[strongest(distinct & (2 * honest - 1))] == totals[best] else best


def by_thumb(deal: Deal, friend: HandIndex, honest: int, rng: random.Random) -> int:
    """A defender who looks one trick ahead, as a person on the telephone would."""
    position, own, told, rest = _known(deal, friend)
    if position.contract == MAZA_ZOLE or position.second:
        return honest
    cards, declarers = legal(own, position.lead), rest & ~position.voids[position.declarer]
    if position.contract == LIELAIS and deal.declarer is not None:
        declarers &= ~best_burial(mask_of((*deal.dealt[deal.declarer], *deal.talon)), 0)
    if not position.lead:
        # A suit that the declarer must follow, and in which our side takes the trick.
        for suit in PLAIN_SUITS:
            if (held := own & suit) and (top := strongest(declarers & suit)):
                if legal(told, top) & beaters(top):
                    return fattest(held)
                if held & beaters(top):
                    return strongest(held)
    elif deal.trick.leader == deal.declarer:
        if legal(told, position.lead) & beaters(position.lead):
            return fattest(cards & beaters(position.lead) & FAT or cards & PLAIN or cards)
        return fattest(cards & beaters(position.lead)) or leanest(cards & ~TRUMPS or cards)
    # Otherwise the usual rules, with no doubt about who holds what.
    voids = toggled(toggled((0, 0, 0), friend, ALL & ~told), position.declarer, ALL & ~declarers)
    return choose_card(position._replace(voids=voids), own, 0)


@dataclass(frozen=True)
class Kind:
    """Each of the three players is of one of the levels."""

    levels: tuple[Level, ...]
    cheat: Cheat | None = None
    # Of the cheats' cards.
    share: float = 1.0
    # The declarer is told a defender's hand. Otherwise the defenders tell each other.
    declarer_cheats: bool = False


def play(kind: Kind, rng: random.Random) -> Deal:
    """A deal that has a declarer, at three seats or four."""
    while True:
        levels, seats = [rng.choice(kind.levels) for _ in HANDS], rng.choice((3, 4))
        deal = deal_from(rng.sample(DECK, len(DECK)), rng.choice(RULES), 0, seats=seats)
        while (hand := deal.turn) is not None:
            if deal.contract and deal.declarer is None:
                break
            for move in _moves(kind, levels[hand], deal, hand, rng):
                deal = deal.after(hand, move)
        if deal.declarer is not None:
            return deal


def _moves(
    kind: Kind, level: Level, deal: Deal, hand: HandIndex, rng: random.Random
) -> tuple[Move, ...]:
    honest = decide(level, seat_view(deal, hand), rng, math.inf)
    if deal.phase is not Phase.PLAYING or len(deal.legal_moves()) == 1:
        return honest
    if kind.cheat and kind.declarer_cheats == (hand == deal.declarer) and rng.random() < kind.share:
        friend = next(other for other in HANDS if other not in (hand, deal.declarer))
        return card_moves(kind.cheat(deal, friend, BIT[honest[0].value], rng))
    return honest
