"""What each card of a choice was worth, as the cards lay and as they might have lain.

Importing this loads numba, so a server leaves it to the workers.
"""

import random
import time
from functools import cache

from games.bots.bits import BIT, mask_of, points, split, strongest
from games.bots.payoffs import WON
from games.bots.position import LIELAIS, MAZA_ZOLE, Masks, Position, after, toggled
from games.bots.search.layouts import evidence_of
from games.bots.search.ordering import distinct_cards
from games.bots.search.solver import solve
from games.bots.search.verdicts import POINTS_TABLE, solved_grade
from games.bots.search.worlds import sample
from games.engine import DECK, Deal, Rules, deal_from, seat_view
from games.engine.cards import TOTAL_POINTS
from games.engine.seats import HANDS
from moderation.detection.sharing.choices import Solved, before

# By finished tricks: the fewer cards are left, the cheaper a layout is to solve.
LAYOUTS = (8, 16, 32, 48, 48, 48, 48, 48)
FEWEST_LAYOUTS = 4
# A mazā zole has no card points. Making it counts as so many.
MAZA_ZOLE_POINTS = 20


def solve_choice(deal: Deal, play: int, seconds: float) -> Solved | None:
    """`play` counts the deal's cards from 0. None if all choices were alike, or time ran out."""
    deadline, at = time.thread_time() + seconds, before(deal, play)
    assert at.turn is not None
    view = seat_view(at, at.turn)
    seen = evidence_of(view, at.turn)
    distinct = distinct_cards(seen.position, seen.hand, seen.buried)
    if len(cards := split(distinct)) == 1:
        return None

    @cache
    def worths(hands: Masks, aside: int) -> tuple[int, ...]:
        return card_worths(seen.position, hands, aside, cards)

    a, b, c = (mask_of(at.hand(hand)) for hand in HANDS)
    true = worths((a, b, c), mask_of(deal.buried or deal.talon))
    rng = random.Random(repr(view))
    layouts = sample(view, seen, LAYOUTS[len(view.tricks)], rng).tolist()
    rng.shuffle(layouts)
    drawn = []
    for a, b, c, aside, _ in layouts:
        if time.thread_time() > deadline:
            break
        drawn.append(worths((a, b, c), aside))
    if len(drawn) < FEWEST_LAYOUTS:
        return None
    # Of cards that are alike, the weakest stands for all.
    chosen = cards.index(strongest(distinct & (2 * BIT[deal.plays[play]] - 1)))
    return Solved(play, at.turn, chosen, true, tuple(drawn))


def card_worths(position: Position, hands: Masks, aside: int, cards: list[int]) -> tuple[int, ...]:
    """The card points that the side in turn ends with after each card, if all play on perfectly."""
    found, taken = [], TOTAL_POINTS // 2
    for card in cards:
        next_position, left = after(position, card), toggled(hands, position.turn, card)
        if position.contract == MAZA_ZOLE:
            declarers = MAZA_ZOLE_POINTS * (solved_grade(next_position, left, aside) == WON)
        else:
            taken = solve(POINTS_TABLE, next_position, left, taken)
            declarers = taken + (points(aside) if position.contract == LIELAIS else 0)
        found.append(declarers if position.turn == position.declarer else TOTAL_POINTS - declarers)
    return tuple(found)


# numba compiles at the first call, which belongs to loading and not to a deal's budget.
_deal = deal_from(DECK, Rules.P, 0)
_view = seat_view(_deal, _deal.turn)
sample(_view, evidence_of(_view, 0), 1, random.Random(0))
