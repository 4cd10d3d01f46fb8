"""Judges whether two players keep playing as if they knew each other's cards.

docs/moderation.md has the measured rates, and benchmarks/sharing.py measures them.
"""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from moderation.detection.sharing.choices import Choice

# The weight that a run of deals must reach, and the most that one lucky deal can add to it.
THRESHOLD = 11.5
MOST_PER_DEAL = 1.5
# What a deal weighs for one good, honest player. Whoever weighs more beside other partners is
# allowed that much, but not so much that cheating with everyone would hide it.
USUAL_WEIGHT, USUAL_DEALS, MOST_ALLOWED = -0.1, 20, 0.25
# One opponent is named as a declarer's informer only with this lead over the next.
CLEAR_LEAD = 3.0
# One honest pair in so many reaches the threshold, and each unit of weight beyond it is rarer.
ODDS_AT_THRESHOLD, RARER_PER_WEIGHT, LONGEST_ODDS = 200, 0.5, 10**6
TELLING = 5


class JudgedDeal(NamedTuple):
    id: int
    declarer: int
    defenders: frozenset[int]
    # By player.
    choices: Mapping[int, Sequence[Choice]]


@dataclass(frozen=True)
class Finding:
    # Two defenders, or one declarer.
    players: tuple[int, ...]
    # For a declarer, who may have told them: several, if the play does not show which.
    informers: tuple[int, ...]
    weight: float
    # The run of deals that weighs most.
    deals: Sequence[JudgedDeal]

    @property
    def pairs(self) -> set[frozenset[int]]:
        told = {frozenset((*self.players, informer)) for informer in self.informers}
        return told or {frozenset(self.players)}

    @property
    def odds(self) -> int:
        """Honest play looks like this in fewer than one of so many pairs."""
        beyond = min(RARER_PER_WEIGHT * (self.weight - THRESHOLD), math.log(LONGEST_ODDS))
        rounded_down: int = 10 ** int(math.log10(ODDS_AT_THRESHOLD * math.exp(beyond)))
        return min(rounded_down, LONGEST_ODDS)

    @property
    def lead(self) -> float:
        """In card points a deal."""
        return sum(choice.lead for _, choice in self._choices) / len(self.deals)

    @property
    def telling(self) -> list[tuple[int, Choice]]:
        """With their deals' ids. One deal's choices often rest on one guess, so each gives one."""
        best: dict[int, Choice] = {}
        for deal_id, choice in sorted(self._choices, key=lambda pair: -pair[1].weight):
            if choice.was_best:
                best.setdefault(deal_id, choice)
        return list(best.items())[:TELLING]

    @property
    def _choices(self) -> list[tuple[int, Choice]]:
        return [(deal.id, choice) for deal in self.deals for choice in _of(deal, self.players)]


def read(
    deal_id: int, holders: Sequence[int], declarer: int, choices: Iterable[Choice]
) -> JudgedDeal:
    """`holders` are the players by hand, and the declarer is one of them."""
    made: dict[int, list[Choice]] = {}
    for choice in choices:
        made.setdefault(holders[choice.hand], []).append(choice)
    return JudgedDeal(deal_id, declarer, frozenset(holders) - {declarer}, made)


def defenders(deals: Sequence[JudgedDeal], one: int, other: int, after: int = 0) -> Finding | None:
    """`deals` are all that either has played, by rising id. Those up to `after` accuse nobody."""
    pair = tuple(sorted((one, other)))
    together = [deal for deal in deals if deal.defenders == {one, other} and deal.id > after]
    apart = [deal for deal in deals if deal.defenders != {one, other}]
    allowed = sum(
        _allowance([deal for deal in apart if player in deal.defenders], player) for player in pair
    )
    weight, run = _heaviest_run(together, pair, allowed)
    return Finding(pair, (), weight, run) if weight >= THRESHOLD else None


def declarer(
    deals: Sequence[JudgedDeal], player: int, opponents: Collection[int], after: int = 0
) -> Finding | None:
    """One defender's hand tells a declarer the other's too, so only company shows who told."""
    declared = [deal for deal in deals if deal.declarer == player]
    runs = {}
    for other in opponents:
        against = [deal for deal in declared if other in deal.defenders and deal.id > after]
        allowed = _allowance([deal for deal in declared if other not in deal.defenders], player)
        runs[other] = _heaviest_run(against, (player,), allowed)
    weight, run = max(runs.values(), key=lambda each: each[0], default=(0.0, ()))
    if weight < THRESHOLD:
        return None
    likely = [other for other in sorted(runs) if runs[other][0] > weight - CLEAR_LEAD]
    # Whoever shares cards with the player in defence will be the one.
    partners = [other for other in likely if defenders(deals, player, other)]
    return Finding((player,), tuple(partners or likely), weight, run)


def _of(deal: JudgedDeal, players: Iterable[int]) -> list[Choice]:
    return [choice for player in players for choice in deal.choices.get(player, ())]


def _weight(deal: JudgedDeal, players: Iterable[int]) -> float:
    return min(sum(choice.weight for choice in _of(deal, players)), MOST_PER_DEAL)


def _allowance(apart: Sequence[JudgedDeal], player: int) -> float:
    excess = [_weight(deal, (player,)) - USUAL_WEIGHT for deal in apart if player in deal.choices]
    return min(max(sum(excess) / (len(excess) + USUAL_DEALS), 0), MOST_ALLOWED)


def _heaviest_run(
    deals: Sequence[JudgedDeal], players: Sequence[int], allowed: float
) -> tuple[float, Sequence[JudgedDeal]]:
    """So that honest deals before or after hide nothing, and it is no matter when one looks."""
    heaviest, span, total, start = 0.0, slice(0), 0.0, 0
    for end, deal in enumerate(deals, 1):
        total += _weight(deal, players) - allowed
        if total <= 0:
            total, start = 0.0, end
        elif total > heaviest:
            heaviest, span = total, slice(start, end)
    return heaviest, deals[span]
