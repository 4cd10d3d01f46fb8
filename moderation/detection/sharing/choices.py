"""What one card says about whether its player knew the hidden hands.

An honest choice cannot depend on which layout is true. So a card speaks for shared hands if it
suits the true layout better than it suits others that fit the player's view, whatever their skill.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from games.engine import Deal
from games.engine.seats import HANDS, HandIndex

# The share of their cards at which a cheat is taken to use what they know.
INFORMED = 0.5
# A card that is worth so many card points less is chosen e times less often: by someone who knows
# the layout, and by someone who does not. The latter also plays any card at all this often.
INFORMED_SPREAD, HONEST_SPREAD, WHIM = 1.0, 2.0, 0.3
# Later on, a good player has read more from the play than the drawn layouts show.
EARLY_TRICKS, LATE_SHARE = 2, 0.5


@dataclass(frozen=True)
class Solved:
    """The card points that the player's side would end with after each card that differs."""

    # Counts the deal's cards from 0.
    play: int
    hand: HandIndex
    chosen: int
    true: tuple[int, ...]
    # The same for each layout that was drawn for the player's view.
    drawn: tuple[tuple[int, ...], ...]


class Choice(NamedTuple):
    """It is stored as a JSON list."""

    play: int
    hand: HandIndex
    # The logarithm of how much likelier the card is from someone who knows the layout.
    weight: float
    # By how many card points it led the other cards as they lay, beyond the drawn layouts' mean.
    lead: float
    # How many it gave away, both as the cards lay and by the player's own view.
    cost: float
    # No card was better: in the true layout, and in this share of the drawn ones.
    was_best: bool
    chance: float


def before(deal: Deal, play: int) -> Deal:
    return replace(deal, plays=deal.plays[:play], conceded=False)


def weigh(solved: Solved) -> Choice:
    chosen, true, drawn = solved.chosen, solved.true, solved.drawn
    # With the true layout treated as one of them, honest play gives a ratio of 1 on average.
    layouts = (true, *drawn)
    means = [fmean(worths) for worths in zip(*layouts, strict=True)]
    blind = _odds(means, HONEST_SPREAD, [1.0] * len(means))
    honest = [(1 - WHIM) * each + WHIM / len(blind) for each in blind]

    def likelihood(worths: Sequence[int]) -> float:
        informed = _odds(worths, INFORMED_SPREAD, honest)
        return INFORMED * informed[chosen] + (1 - INFORMED) * honest[chosen]

    def lead(worths: Sequence[int]) -> float:
        return worths[chosen] - (sum(worths) - worths[chosen]) / (len(worths) - 1)

    weight = math.log(likelihood(true) / fmean(map(likelihood, layouts)))
    return Choice(
        solved.play,
        solved.hand,
        weight=round(weight * (1 if solved.play < EARLY_TRICKS * len(HANDS) else LATE_SHARE), 3),
        lead=round(lead(true) - fmean(map(lead, drawn)), 1),
        cost=round(min(max(means) - means[chosen], max(true) - true[chosen]), 1),
        was_best=true[chosen] == max(true),
        chance=round(fmean(worths[chosen] == max(worths) for worths in drawn), 2),
    )


def _odds(worths: Sequence[float], spread: float, leanings: Sequence[float]) -> list[float]:
    """The chance of each card."""
    best = max(worths)
    odds = [
        leaning * math.exp((worth - best) / spread)
        for worth, leaning in zip(worths, leanings, strict=True)
    ]
    total = sum(odds)
    return [each / total for each in odds]
