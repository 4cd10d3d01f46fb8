"""How likely the cards that the others played are, had they held a given layout.

A seat keeps one manner for a whole deal: it plays well, as the network rates the cards, or by
rules of thumb. The numbers are fitted to where the hidden cards of searching players really lay.
"""

import random
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.bots.bits import count, legal, strongest, weakest
from games.bots.network.features import Sight, sight_of
from games.bots.network.model import Network, recall
from games.bots.network.playing import thumb_card
from games.bots.position import LIELAIS, NOBODY, Masks, after, next_seat, opening, previous_seat
from games.bots.search.jit import inner
from games.bots.search.layouts import Evidence
from games.bots.search.memo import Memo, claim
from games.bots.search.ordering import distinct_cards
from games.bots.search.transpositions import DECK_SIZE

# The cards played so far, in order.
Plays: TypeAlias = NDArray[np.int64]

# The share of seats that play by rules of thumb, and how often such a seat keeps to them.
THUMB_PRIOR, AGREEMENT = 0.25, 0.9
# A good player picks a card that is rated so much below the best a quarter as often. The odds fall
# slowly from there, as another good player may see a position quite differently.
DOUBT = 0.25
# How often a good player plays any card at all.
SLIPS = 0.03
# How often, of two trumps that are alike, the higher is played as against the lower.
HIGHER_EQUAL = 0.12


@inner
def cards_chance(
    network: Network, memo: Memo, seen: Evidence, plays: Plays, dealt: Masks, aside: int
) -> tuple[float, int]:
    """The chance, and a draw of the seats that play by rules of thumb, with a bit for each."""
    chance, thumbs, known = 1.0, 0, memo.numbers
    burier = seen.position.declarer if seen.position.contract == LIELAIS else NOBODY
    for seat in (next_seat(seen.seat), previous_seat(seen.seat)):
        # A seat's play depends only on what it knows, which many layouts share.
        buried = aside if seat == burier else 0
        slot, is_new = claim(memo, (seat << DECK_SIZE | buried) << DECK_SIZE | dealt[seat])
        if is_new:
            known[slot, 0], known[slot, 1] = _seat_chances(
                network, seen, plays, dealt, buried, seat
            )
        either = known[slot, 0] + known[slot, 1]
        chance *= either
        thumbs |= (random.random() * either < known[slot, 1]) << seat
    return chance, thumbs


@inner
def _seat_chances(
    network: Network, seen: Evidence, plays: Plays, dealt: Masks, buried: int, seat: int
) -> tuple[float, float]:
    """The chance that a seat is a good player and played its cards, and likewise by thumb."""
    position = opening(seen.position.contract, seen.position.declarer, seen.forehand)
    good, thumb = 1 - THUMB_PRIOR, THUMB_PRIOR
    for index in range(len(plays)):
        if position.turn == seat:
            chances = _card_chances(network, sight_of(position, dealt, buried), plays[index])
            good, thumb = good * chances[0], thumb * chances[1]
        position = after(position, plays[index])
    return good, thumb


@inner
def _card_chances(network: Network, sight: Sight, card: int) -> tuple[float, float]:
    """The chance of a card from a good player, and from one who goes by rules of thumb."""
    allowed = legal(sight.hand, sight.position.lead)
    if allowed == card:
        return 1.0, 1.0
    cards = distinct_cards(sight.position, sight.hand, sight.buried)
    lowest = strongest(cards & (2 * card - 1))
    equals = allowed & (weakest(cards & -2 * lowest) - 1) & -lowest
    good = (1.0 if card == lowest else HIGHER_EQUAL) / (1 + HIGHER_EQUAL * (count(equals) - 1))
    if cards != lowest:
        good *= _preference(network, sight, cards, lowest)
    expected = thumb_card(sight.position, sight.hand, sight.buried)
    thumb = 0.0 if not expected & equals else 1.0 if expected == card else HIGHER_EQUAL
    luck = 1 / count(allowed)
    return (1 - SLIPS) * good + SLIPS * luck, AGREEMENT * thumb + (1 - AGREEMENT) * luck


@inner
def _preference(network: Network, sight: Sight, cards: int, card: int) -> float:
    best = network.ratings[count(cards & recall(network, sight, cards) - 1)]
    total = own = 0.0
    for index in range(count(cards)):
        odds = (DOUBT / (DOUBT + best - network.ratings[index])) ** 2
        total += odds
        own = odds if index == count(cards & card - 1) else own
    return own / total
