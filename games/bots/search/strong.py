"""The `strong` level: it guesses the hidden cards, and tries each choice in every guess.

Two judges score a choice. Playouts know that nobody sees all the cards, but play by rules of
thumb. The solver plays perfectly, but as if all cards were visible. Their errors differ, so the
playouts draw up a short list and both then vote on it.
"""

import itertools
import random
import time
from dataclasses import dataclass

import numpy as np

from games.bots import basic
from games.bots.answers import BID_FOR, bid_moves, burial_moves, card_moves
from games.bots.basic.burying import burial_merit
from games.bots.bits import mask_of, points, split
from games.bots.payoffs import LOST, WON, grade_of, payoff_table
from games.bots.position import LIELAIS, MAZA_ZOLE, ZOLE, Masks, Position, after, toggled
from games.bots.search.layouts import Evidence, Worlds, evidence_of
from games.bots.search.maza_zole import can_be_made
from games.bots.search.ordering import distinct_cards
from games.bots.search.playouts import BID, BURIAL, CARD, Payoffs, average_payoff
from games.bots.search.solver import solve
from games.bots.search.verdicts import MAZA_ZOLE_TABLE, POINTS_TABLE
from games.bots.search.worlds import sample
from games.engine import DECK, Contract, Move, Phase, Rules, SeatView, deal_from, seat_view
from games.engine.cards import TOTAL_POINTS
from games.engine.rules import TALON_SIZE
from games.engine.seats import HandIndex

PLAYOUTS = 600
BURIALS_TRIED = 10
# This level declares better than its playouts do, by about so many game points from each payer.
# That is less than it gains against `basic` and more than it gains against itself.
SKILL_EDGE = {LIELAIS: 0.15, ZOLE: 1.0}
SHORT_LIST = 3
# A choice this many game points behind in the playouts is not worth solving.
HOPELESS_GAP = 1.0
# By finished tricks: the fewer cards are left, the cheaper a layout is to solve.
SOLVED_WORLDS = (12, 24, 40, 60, 60, 60, 60, 60)
SOLVERS_VOTE = 0.5
# A margin helps against players who cannot see the cards, even where it changes no grade.
CARD_POINT_WORTH = 0.02
# Sampling with playouts, and one solve, cannot be interrupted. These cover the slowest measured.
PLAYOUT_SECONDS = 0.03
SOLVE_SECONDS = 0.15


def decide(view: SeatView, rng: random.Random, seconds: float) -> tuple[Move, ...]:
    deadline = time.monotonic() + seconds
    if view.seat is None or seconds < PLAYOUT_SECONDS or len(view.playable) == 1:
        return basic.decide(view)
    seen = evidence_of(view, view.seat)
    payoffs = np.array(payoff_table(view, view.seat), np.int64)
    trial = _Trial(view, seen, sample(view, seen, PLAYOUTS, rng), payoffs, deadline)
    if view.phase is Phase.BIDDING:
        bids = [contract for contract, bid in BID_FOR.items() if bid in view.rule_set.bids]
        worths = {
            bid: trial.played(BID, bid) + SKILL_EDGE.get(bid, 0) * seen.terms.payers for bid in bids
        }
        return bid_moves(max(bids, key=worths.__getitem__))
    if view.phase is Phase.BURYING:
        return burial_moves(trial.best(BURIAL, _sensible_burials(view)) & mask_of(view.hand))
    return card_moves(
        trial.best(CARD, split(distinct_cards(seen.position, seen.hand, seen.buried))[::-1])
    )


def _sensible_burials(view: SeatView) -> list[int]:
    hand, buried = mask_of(view.hand), mask_of(view.buried)
    due = itertools.combinations(split(hand), TALON_SIZE - len(view.buried))
    pairs = [buried | sum(cards) for cards in due]
    return sorted(pairs, key=lambda pair: -burial_merit(hand | buried, pair))[:BURIALS_TRIED]


@dataclass(frozen=True)
class _Trial:
    view: SeatView
    seen: Evidence
    worlds: Worlds
    payoffs: Payoffs
    deadline: float

    def played(self, kind: int, choice: int) -> float:
        return average_payoff(self.worlds, self.seen, self.payoffs, kind, choice)

    def best(self, kind: int, choices: list[int]) -> int:
        played = {choice: self.played(kind, choice) for choice in choices}
        ranked = sorted(choices, key=lambda choice: -played[choice])[:SHORT_LIST]
        close = [choice for choice in ranked if played[ranked[0]] - played[choice] < HOPELESS_GAP]
        if len(close) == 1 or self.view.contract is Contract.GALDS:
            return ranked[0]
        solved = self._solved_payoffs(kind, close)
        votes = {c: (1 - SOLVERS_VOTE) * played[c] + SOLVERS_VOTE * solved[c] for c in close}
        return max(close, key=votes.__getitem__)

    def _solved_payoffs(self, kind: int, choices: list[int]) -> dict[int, float]:
        """Layouts that there is no time for count as a tie, which leaves more to the playouts."""
        worlds = self.worlds[:: PLAYOUTS // SOLVED_WORLDS[len(self.view.tricks)]].tolist()
        totals = dict.fromkeys(choices, 0.0)
        for a, b, c, aside in worlds:
            payoffs, guess = [], TOTAL_POINTS // 2
            for choice in choices:
                if time.monotonic() + SOLVE_SECONDS > self.deadline:
                    return totals
                position, spent, buried = self.seen.position, choice ^ aside, choice
                if kind == CARD:
                    position, spent, buried = after(position, choice), choice, aside
                hands = toggled((a, b, c), self.seen.seat, spent)
                payoff, guess = self._solved_payoff(position, hands, buried, guess)
                payoffs.append(payoff)
            for choice, payoff in zip(choices, payoffs, strict=True):
                totals[choice] += payoff / len(worlds)
        return totals

    def _solved_payoff(
        self, position: Position, hands: Masks, aside: int, guess: int
    ) -> tuple[float, int]:
        """The payoff, and the points in the declarer's tricks as a guess for the next choice."""
        by_grade = self.payoffs[position.contract, position.declarer].tolist()
        if position.contract == MAZA_ZOLE:
            return by_grade[WON if can_be_made(MAZA_ZOLE_TABLE, position, hands) else LOST], guess
        in_tricks = solve(POINTS_TABLE, position, hands, guess)
        total = in_tricks + (points(aside) if position.contract == LIELAIS else 0)
        taken = position.taken[position.declarer]
        # The solver counts points, so it overlooks a trick to come that holds none.
        took = bool(taken or in_tricks)
        lost = sum(position.taken) != taken or in_tricks + points(aside) < TOTAL_POINTS
        side = (self.seen.terms.payers if self.seen.seat == position.declarer else -1) / 2
        return by_grade[grade_of(total, took, lost)] + side * CARD_POINT_WORTH * total, in_tricks


# numba compiles at the first call, which belongs to loading and not to anyone's time to think.
decide(seat_view(deal_from(DECK, Rules.P, 0), HandIndex(0)), random.Random(0), PLAYOUT_SECONDS)
