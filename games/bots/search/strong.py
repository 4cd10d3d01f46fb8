"""The `strong` level: it guesses the hidden cards, and tries each choice in every guess.

Two judges score a choice. Playouts know that nobody sees all the cards, but the network that plays
them makes mistakes. The solver plays perfectly, but as if all cards were visible. Their errors
differ, so the playouts draw up a short list and both then vote on it.
"""

import itertools
import math
import random
import time
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from games.bots import basic
from games.bots.answers import BID_FOR, bid_moves, burial_moves, card_moves
from games.bots.basic import bidding
from games.bots.basic.burying import burial_merit
from games.bots.basic.rondo import rondo_of
from games.bots.bits import mask_of, split
from games.bots.payoffs import payoff_table
from games.bots.position import GALDS, LIELAIS, MAZA_ZOLE, RONDO, ZOLE
from games.bots.search import rondo
from games.bots.search.layouts import THUMBS, Evidence, Worlds, evidence_of
from games.bots.search.open_play import solve_out
from games.bots.search.ordering import distinct_cards
from games.bots.search.playouts import (
    BID,
    BURIAL,
    CARD,
    NO_ENDING,
    Payoffs,
    Results,
    play_out,
    rondo_scores,
)
from games.bots.search.worlds import sample
from games.engine import DECK, Move, Phase, Rules, SeatView, deal_from, seat_view
from games.engine.rules import TALON_SIZE
from games.engine.seats import HandIndex

# The choices race in laps. After each, those drop out that trail by so many standard errors.
LAPS, LAP_PLAYOUTS, ERRORS = 12, 80, 2.5
# In game points. It keeps a choice in the race whose rare gains have not come up yet.
CLOSE_GAP = 0.1
# After so many laps the race ends if no choice can hope to gain more than this on the leader.
LEAST_LAPS, TRIFLE = 3, 0.03
# In game points from each payer. This level declares better than its playouts do: by less than
# this against good players, and by more against others.
DECLARERS_EDGE = {LIELAIS: 0.2, ZOLE: 0.5}
# A bid is not tried on a hand that falls this far short of what `basic` asks. Playouts choose none
# that falls two thirds as far.
HOPELESS = {LIELAIS: 22, ZOLE: 20, MAZA_ZOLE: 32}
BURIALS_TRIED = 14
SHORT_LIST = 3
# By finished tricks: the fewer cards are left, the cheaper a layout is to solve.
LAP_SOLVES = (0, 2, 8, 20, 20, 20, 20, 20)
SOLVERS_VOTE = 0.55
# A margin helps against players who cannot see the cards, even where it changes no grade.
CARD_POINT_WORTH = 0.01
# Sampling, and a lap, cannot be interrupted. These cover the slowest measured.
PLAYOUT_SECONDS = 0.05
SOLVE_SECONDS = 0.15


def decide(view: SeatView, rng: random.Random, seconds: float) -> tuple[Move, ...]:
    deadline = time.monotonic() + seconds
    if view.seat is None or seconds < PLAYOUT_SECONDS or len(view.playable) == 1:
        return basic.decide(view)
    seen = evidence_of(view, view.seat)
    kind, choices = _choices(view, seen)
    best = choices[0]
    if len(choices) > 1:
        worlds = sample(view, seen, LAPS * LAP_PLAYOUTS, rng)
        payoffs = np.array(payoff_table(view, view.seat), np.int64)
        best = _Trial(view, seen, kind, worlds, payoffs, deadline).best(choices)
    if kind == BURIAL:
        return burial_moves(best & mask_of(view.hand))
    return bid_moves(best) if kind == BID else card_moves(best)


def _choices(view: SeatView, seen: Evidence) -> tuple[int, list[int]]:
    if view.phase is Phase.BIDDING:
        allowed = (contract for contract, bid in BID_FOR.items() if bid in view.allowed_bids)
        return BID, [contract for contract in allowed if _is_thinkable(contract, seen)]
    if seen.position.contract == RONDO:
        return CARD, split(mask_of(view.playable))[::-1]
    if view.phase is Phase.PLAYING:
        return CARD, split(distinct_cards(seen.position, seen.hand, seen.buried))[::-1]
    hand, buried = mask_of(view.hand), mask_of(view.buried)
    due = itertools.combinations(split(hand), TALON_SIZE - len(view.buried))
    pairs = [buried | sum(cards) for cards in due]
    pairs.sort(key=lambda pair: -burial_merit(hand | buried, pair))
    return BURIAL, pairs[:BURIALS_TRIED]


def _is_thinkable(contract: int, seen: Evidence) -> bool:
    hand, terms, passes = seen.hand, seen.terms, seen.passes
    margins = {
        LIELAIS: bidding.strength(hand) - bidding.pick_threshold(terms, passes),
        ZOLE: bidding.strength(hand) - bidding.zole_threshold(terms, passes),
        MAZA_ZOLE: bidding.maza_zole_margin(hand, passes),
    }
    return contract not in margins or margins[contract] >= -HOPELESS[contract]


@dataclass(frozen=True)
class _Trial:
    view: SeatView
    seen: Evidence
    kind: int
    worlds: Worlds
    payoffs: Payoffs
    deadline: float

    def best(self, choices: list[int]) -> int:
        played = self._race(choices)
        close = sorted(played, key=lambda choice: -played[choice])[:SHORT_LIST]
        if len(close) == 1 or not self.view.tricks or self.seen.position.contract in (GALDS, RONDO):
            return close[0]
        solved, vote = self._solved(close), SOLVERS_VOTE * self._both_play_well
        return max(close, key=lambda card: (1 - vote) * played[card] + vote * solved[card])

    @property
    def _both_play_well(self) -> float:
        """The chance of it. The solver is no guide to anyone else's play."""
        return float((self.worlds[:, THUMBS] == 0).mean())

    def _race(self, choices: list[int]) -> dict[int, float]:
        """The mean payoffs of the choices that stay close to the best."""
        runners, scores = np.array(choices), np.empty((len(choices), 0))
        for lap in range(LAPS):
            worlds = self.worlds[lap::LAPS]
            scores = np.hstack([scores, [self._played(worlds, c) for c in runners.tolist()]])
            gaps = scores[scores.mean(axis=1).argmax()] - scores
            errors = gaps.std(axis=1) / math.sqrt(scores.shape[1])
            hopes = ERRORS * errors - gaps.mean(axis=1)
            runners, scores = runners[hopes > -CLOSE_GAP], scores[hopes > -CLOSE_GAP]
            settled = len(runners) == 1 or (lap + 1 >= LEAST_LAPS and hopes.max() < TRIFLE)
            if settled or time.monotonic() + PLAYOUT_SECONDS > self.deadline:
                break
        return dict(zip(runners.tolist(), scores.mean(axis=1).tolist(), strict=True))

    def _played(self, worlds: Worlds, choice: int) -> NDArray[np.float64]:
        if self.seen.position.contract == RONDO:
            endings = rondo.play_out(worlds, rondo_of(self.view), self.seen.seat, choice)
            return endings.scores.astype(np.float64)
        edge = DECLARERS_EDGE.get(choice, 0) * self.seen.terms.payers if self.kind == BID else 0
        results = play_out(worlds, self.seen, self.kind, choice)
        return self._worth(results) + rondo_scores(worlds, self.seen, results) + edge

    def _worth(self, results: Results) -> NDArray[np.float64]:
        endings, card_points = results
        payoffs = np.where(endings == NO_ENDING, 0, self.payoffs.take(endings))
        worths: NDArray[np.float64] = payoffs + self._card_point_worth * card_points
        return worths

    @cached_property
    def _card_point_worth(self) -> float:
        """What each of the declarer's card points is worth to this seat."""
        position = self.seen.position
        if position.contract not in (LIELAIS, ZOLE):
            return 0
        side = self.seen.terms.payers if self.seen.seat == position.declarer else -1
        return side * CARD_POINT_WORTH / 2

    def _solved(self, cards: list[int]) -> dict[int, float]:
        """Layouts that there is no time for count as a tie, which leaves more to the playouts."""
        totals, size = dict.fromkeys(cards, 0.0), LAP_SOLVES[len(self.view.tricks)]
        for lap in np.split(self.worlds[:: len(self.worlds) // (LAPS * size)], LAPS):
            means = []
            for card in cards:
                if time.monotonic() + SOLVE_SECONDS > self.deadline:
                    return totals
                means.append(self._worth(solve_out(lap, self.seen, card)).mean())
            for card, mean in zip(cards, means, strict=True):
                totals[card] += mean / LAPS
        return totals


# numba compiles at the first call, which belongs to loading and not to anyone's time to think.
_view = seat_view(deal_from(DECK, Rules.P, 0), HandIndex(0))
decide(_view, random.Random(0), PLAYOUT_SECONDS)
solve_out(np.zeros((0, THUMBS + 1), np.int64), evidence_of(_view, 0), 1)
rondo.play_out(np.zeros((0, THUMBS + 1), np.int64), rondo.not_begun(0), 0)
