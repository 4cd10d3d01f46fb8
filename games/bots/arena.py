"""Measuring one player against another on the same cards."""

import math
import random
import statistics
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from typing import TypeAlias

from games.bots.levels import Level, decide
from games.engine import (
    DECK,
    Action,
    Bid,
    Contract,
    Deal,
    Move,
    Phase,
    Rules,
    SeatView,
    deal_from,
    outcome,
    seat_view,
)
from games.engine.seats import table_seats

Player: TypeAlias = Callable[[SeatView, random.Random], tuple[Move, ...]]


def _play_at_random(view: SeatView, rng: random.Random) -> tuple[Move, ...]:
    if view.phase is Phase.BIDDING:
        return (Move(Action.BID, Bid.PASS),)
    return (Move(Action.PLAY, rng.choice(view.playable)),)


def _play_by_sampling(view: SeatView, rng: random.Random) -> tuple[Move, ...]:
    from games.bots.search import sampler

    return sampler.decide(view)


PLAYERS: dict[str, Player] = {
    "random": _play_at_random,
    **{level.value: partial(decide, level) for level in Level},
    "sampler": _play_by_sampling,
}


class Part(StrEnum):
    BIDS = auto()
    BURIAL = auto()
    DECLARING = auto()
    # With galds, which has no declarer.
    DEFENDING = auto()
    RONDO = auto()


def _part_of(view: SeatView) -> Part:
    if view.contract is Contract.RONDO:
        return Part.RONDO
    if view.phase is Phase.PLAYING:
        return Part.DECLARING if view.seat == view.declarer else Part.DEFENDING
    return Part.BIDS if view.phase is Phase.BIDDING else Part.BURIAL


def swapped_in(player: Player, part: Part, rival: Player) -> Player:
    """The rival, but for one part of the game. Its match with the rival shows that part's worth."""
    return lambda view, rng: (player if _part_of(view) is part else rival)(view, rng)


@dataclass(frozen=True)
class Estimate:
    points_per_deal: float
    # None after a single deal.
    standard_error: float | None


def play_out(deal: Deal, players: Sequence[Player], rng: random.Random) -> Deal:
    while (seat := deal.turn) is not None:
        for move in players[seat](seat_view(deal, seat), rng):
            deal = deal.after(seat, move)
    return deal


def match(
    player: Player, rival: Player, rules: Rules, deals: int, seed: int, seats: int = 3
) -> Iterator[float]:
    """For each deal, the player's mean score over the table's seats, with the rival in the rest."""
    for number in range(deals):
        # A generator for each deal, so that the cards do not depend on who plays them.
        rng = random.Random(f"{seed}:{number}")
        deal = deal_from(rng.sample(DECK, len(DECK)), rules, number % seats, seats=seats)
        scores = []
        for seat in table_seats(seats):
            players = [player if other == seat else rival for other in deal.lineup.playing]
            scores.append(outcome(play_out(deal, players, rng)).scores[seat])
        yield statistics.fmean(scores)


def estimate(scores: Sequence[float]) -> Estimate:
    error = statistics.stdev(scores) / math.sqrt(len(scores)) if len(scores) > 1 else None
    return Estimate(statistics.fmean(scores), error)
