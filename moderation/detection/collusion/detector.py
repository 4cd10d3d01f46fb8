"""Judges whether a player keeps handing points to one particular opponent.

Each sign adds weight, roughly the logarithm of how unlikely it is among honest players.
docs/moderation.md has the measured rates, and benchmarks/detector.py measures them.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import fmean, variance

from moderation.detection.collusion.gifts import Gift, PlayedDeal

# How many of the giver's deals to read, and how many of those with one opponent.
HISTORY = 150
WINDOW = 60
FEWEST_DEALS = 20

# Poor players give deals away too, but to everyone. These rates hold until one's own are known.
USUAL_RATES = {
    Gift.HOPELESS_BID: 0.003,
    Gift.EARLY_CONCESSION: 0.006,
    Gift.THROWN: 0.013,
    Gift.RASH_BID: 0.04,
    Gift.FED_TRICKS: 0.07,
}
USUAL_RATE_DEALS = 30
# The most that poor play loses to one opponent in an average deal, and the spread of luck.
SKILL_FLOW = 1.3
FLOW_SPREAD = 2.2

# So many judged deals of each kind are needed to compare a defender's play against two declarers.
FEWEST_DEFENDED = 6
# In card points, the least that a player's deals vary by.
LEAST_SPREAD = 1.0
# Gifts of card points show some of the same, so that comparison only counts between these weights.
FAVOUR_FROM, FAVOUR_TO = 1.5, 5.5

NEWCOMER_SHARE = 0.9
THRESHOLD = 6.0


class Link(StrEnum):
    BROWSER = "browser"
    NETWORK = "network"
    # A new account that has met hardly anybody else.
    NEWCOMER = "newcomer"


# A family may have all three, so they only lower the bar for the other signs.
LINK_WEIGHTS = {Link.BROWSER: 1.5, Link.NETWORK: 0.25, Link.NEWCOMER: 0.25}


@dataclass(frozen=True)
class Suspicion:
    giver: int
    taker: int
    weight: float
    deals: int
    # Net game points that went from the giver to the taker.
    flow: int
    gifts: tuple[PlayedDeal, ...]
    links: frozenset[Link]
    # The id of the last deal that added to it.
    latest: int
    # The card points a deal that the giver threw away against the taker and against other
    # declarers, if the gap adds weight.
    costs: tuple[float, float] | None = None


def suspect(
    giver: int,
    deals: Sequence[PlayedDeal],
    links: Mapping[int, frozenset[Link]],
    *,
    is_new: bool,
) -> Suspicion | None:
    """`deals` are the giver's, oldest first. `links` has what others share with the giver."""
    deals = [deal for deal in deals[-HISTORY:] if giver not in deal.sitting_out]
    met = Counter(player for deal in deals for player in deal.players if player != giver)
    suspicions = []
    for taker, count in met.items():
        if count >= FEWEST_DEALS:
            shared = links.get(taker, frozenset())
            if is_new and count >= NEWCOMER_SHARE * len(deals):
                shared |= {Link.NEWCOMER}
            suspicions.append(_weigh(giver, taker, deals, shared))
    # A lost contract pays the bystander too, so only the likeliest taker is named.
    worst = max(suspicions, key=lambda suspicion: suspicion.weight, default=None)
    return worst if worst and worst.weight >= THRESHOLD else None


def _weigh(
    giver: int, taker: int, deals: Sequence[PlayedDeal], links: frozenset[Link]
) -> Suspicion:
    together = [deal for deal in deals if taker in deal.players][-WINDOW:]
    apart = [deal for deal in deals if taker not in deal.players]
    gifts = tuple(deal for deal in together if giver in deal.gifts and deal.score(taker) > 0)
    given = Counter(deal.gifts[giver] for deal in gifts)
    given_apart = Counter(deal.gifts.get(giver) for deal in apart)
    usual = {
        gift: (given_apart[gift] + rate * USUAL_RATE_DEALS) / (len(apart) + USUAL_RATE_DEALS)
        for gift, rate in USUAL_RATES.items()
    }
    flow = sum(_paid(deal, giver, taker) for deal in together)
    weight, (favour, costs) = 0.0, _favour(giver, taker, deals)
    if flow > 0:
        weight = (
            sum(_gift_weight(given[gift], len(together), usual[gift]) for gift in Gift)
            + _flow_weight(flow, len(together))
            + favour
            + sum(LINK_WEIGHTS[link] for link in links)
        )
    latest = (gifts or together)[-1].id
    return Suspicion(giver, taker, weight, len(together), flow, gifts, links, latest, costs)


def _favour(
    giver: int, taker: int, deals: Sequence[PlayedDeal]
) -> tuple[float, tuple[float, float] | None]:
    """How much worse the giver defends against the taker than against others."""
    defended = [deal for deal in deals if giver in deal.costs]
    theirs = [deal.costs[giver] for deal in defended if deal.declarer == taker]
    others = [deal.costs[giver] for deal in defended if deal.declarer != taker]
    if min(len(theirs), len(others)) < FEWEST_DEFENDED:
        return 0.0, None
    squares = sum(variance(costs) * (len(costs) - 1) for costs in (theirs, others))
    spread = max(squares / (len(defended) - 2), LEAST_SPREAD**2)
    gap = max(fmean(theirs) - fmean(others), 0)
    weight = min(gap**2 / (spread * (1 / len(theirs) + 1 / len(others))) / 2, FAVOUR_TO)
    if weight <= FAVOUR_FROM:
        return 0.0, None
    return weight - FAVOUR_FROM, (fmean(theirs), fmean(others))


def _paid(deal: PlayedDeal, giver: int, taker: int) -> int:
    """Each loser pays each winner the same, so a loss is split evenly among the winners."""
    given, taken = deal.score(giver), deal.score(taker)
    if given * taken >= 0:
        return 0
    winners = sum(score > 0 for score in deal.scores)
    return -given // winners if taken > 0 else taken // winners


def _gift_weight(gifts: int, deals: int, usual: float) -> float:
    """The log-likelihood ratio of the rate seen against the usual one."""
    if gifts <= usual * deals:
        return 0.0
    counts = ((gifts, usual), (deals - gifts, 1 - usual))
    return sum(count * math.log(count / (deals * rate)) for count, rate in counts if count)


def _flow_weight(flow: int, deals: int) -> float:
    excess = max(flow - SKILL_FLOW * deals, 0) / (FLOW_SPREAD * math.sqrt(deals))
    return excess**2 / 2
