"""The arithmetic of `games.bots.judge`: `strong`'s two judges, put to every choice.

Each round draws its own layouts, so the spread between rounds measures all the sampling noise.
"""

import itertools
import math
import random

import numpy as np
from numpy.typing import NDArray

from games.bots.answers import BID_FOR, burial_moves, card_moves
from games.bots.basic.playing import choose_card
from games.bots.basic.rondo import rondo_of
from games.bots.bits import ALL, BIT, legal, mask_of, points, split
from games.bots.judgement import Appraisal, Choice, choice_of
from games.bots.payoffs import (
    GRADES,
    payoff_table,
)
from games.bots.position import (
    GALDS,
    RONDO,
    after,
    toggled,
)
from games.bots.search import rondo
from games.bots.search.layouts import Evidence, Worlds, evidence_of
from games.bots.search.ordering import run_of
from games.bots.search.playouts import BID, BURIAL, CARD, NO_ENDING, chosen, play_out, rondo_scores
from games.bots.search.verdicts import solved_grade
from games.bots.search.worlds import sample
from games.engine import Phase, SeatView
from games.engine.rules import TALON_SIZE, Margin
from games.engine.seats import HandIndex

# For each round.
PLAYOUTS = 300
TRICKS_TRIED = 25
# By finished tricks: the fewer cards are left, the cheaper a layout is to solve.
SOLVED_WORLDS = (12, 20, 30, 50, 50, 50, 50, 50)
# Only burials come in greater numbers.
MOST_SOLVED = 8

_KINDS = {Phase.BIDDING: BID, Phase.BURYING: BURIAL, Phase.PLAYING: CARD}
_HEAVY = np.array([margin is not Margin.PLAIN for _, margin in GRADES])

# Shares of the layouts, by round and then as in `payoffs.payoff_table`.
Shares = NDArray[np.float64]


def appraise(
    view: SeatView, seat: HandIndex, seed: str, rounds: int, solving: bool
) -> list[Appraisal]:
    seen, kind, rng = evidence_of(view, seat), _KINDS[view.phase], random.Random(seed)
    payoffs = np.array(payoff_table(view, seat), np.int64)
    samples = [sample(view, seen, PLAYOUTS, rng) for _ in range(rounds)]
    if seen.position.contract == RONDO:
        return _appraise_rondo(view, seat, samples)
    choices = _choices(view, seen)

    def by_round(shares: Shares) -> NDArray[np.float64]:
        worths: NDArray[np.float64] = (shares * payoffs).sum(axis=(1, 2, 3))
        return worths

    played, rondos = {}, {}
    for option in dict.fromkeys(choices.values()):
        shares, scores = zip(
            *(_played(w, seen, payoffs, kind, option) for w in samples), strict=True
        )
        played[option], rondos[option] = np.array(shares), np.array(scores)
    ranked = sorted(played, key=lambda option: -by_round(played[option]).mean())
    solved = dict(played)
    # Defenders who see all the cards would scare off any bid, so there the solver has no say.
    if solving and kind != BID and seen.position.contract != GALDS:
        few = [worlds[:: PLAYOUTS // SOLVED_WORLDS[len(view.tricks)]] for worlds in samples]
        for option in ranked[:MOST_SOLVED]:
            solved[option] = np.array([_solved(w, seen, payoffs, kind, option) for w in few])
    # A choice left unsolved is taken to differ from its playouts as the solved ones do at least.
    shifts = [by_round(solved[option] - played[option]) for option in ranked[:MOST_SOLVED]]
    shift = dict.fromkeys(ranked[MOST_SOLVED:], min(shifts, key=lambda each: float(each.mean())))
    playouts = {option: by_round(played[option]) + rondos[option] for option in ranked}
    solver = {o: by_round(solved[o]) + rondos[o] + shift.get(o, 0) for o in ranked}
    worths = {option: (playouts[option] + solver[option]) / 2 for option in ranked}
    best = max(worths.values(), key=lambda each: float(each.mean()))
    tricks = {option: _trick_share(samples, seen, option) for option in ranked if kind == CARD}

    def appraisal(choice: Choice, option: int) -> Appraisal:
        shares = (played[option] + solved[option]).mean(axis=0) / 2
        return Appraisal(
            choice,
            played=float(playouts[option].mean()),
            solved=float(solver[option].mean()),
            error=float((best - worths[option]).std(ddof=1)) / math.sqrt(rounds),
            wins=float(shares[payoffs > 0].sum()),
            wins_heavily=float(shares[(payoffs > 0) & _HEAVY].sum()),
            loses_heavily=float(shares[(payoffs < 0) & _HEAVY].sum()),
            takes_trick=tricks.get(option, 0.0),
        )

    return [appraisal(choice, option) for choice, option in choices.items()]


def _appraise_rondo(view: SeatView, seat: HandIndex, samples: list[Worlds]) -> list[Appraisal]:
    at = rondo_of(view)
    # By card, then scores and tricks, then round, then layout.
    endings = {
        card: np.stack([rondo.play_out(worlds, at, seat, BIT[card]) for worlds in samples], axis=1)
        for card in view.playable
    }
    worths = {card: scores.mean(axis=1) for card, (scores, _) in endings.items()}
    best = max(worths.values(), key=lambda each: float(each.mean()))
    return [
        Appraisal(
            card,
            played=float(worths[card].mean()),
            solved=float(worths[card].mean()),
            error=float((best - worths[card]).std(ddof=1)) / math.sqrt(len(samples)),
            wins=float((scores > 0).mean()),
            wins_heavily=0.0,
            loses_heavily=0.0,
            takes_trick=float(tricks.mean()),
        )
        for card, (scores, tricks) in endings.items()
    ]


def _choices(view: SeatView, seen: Evidence) -> dict[Choice, int]:
    """Each in the search's numbers. Cards that are alike in rank and points share one."""
    if view.phase is Phase.BIDDING:
        return {bid.value: number for number, bid in BID_FOR.items() if bid in view.allowed_bids}
    if view.phase is Phase.BURYING:
        due = itertools.combinations(split(mask_of(view.hand)), TALON_SIZE - len(view.buried))
        return {choice_of(burial_moves(sum(c))): mask_of(view.buried) | sum(c) for c in due}
    position = seen.position
    live = ALL & ~(position.played | seen.buried) | position.lead | position.second
    first: dict[tuple[int, int], int] = {}
    return {
        choice_of(card_moves(card)): first.setdefault(
            (run_of(card, seen.hand, live), points(card)), card
        )
        for card in split(legal(seen.hand, position.lead))
    }


def _played(
    worlds: Worlds, seen: Evidence, payoffs: NDArray[np.int64], kind: int, option: int
) -> tuple[Shares, float]:
    """With what the rondos that a pass leads to add to its worth."""
    results = play_out(worlds, seen, kind, option)
    counts = np.bincount(results.endings[results.endings != NO_ENDING], minlength=payoffs.size)
    rondos = float(rondo_scores(worlds, seen, results).mean())
    return counts.reshape(payoffs.shape) / len(worlds), rondos


def _solved(
    worlds: Worlds, seen: Evidence, payoffs: NDArray[np.int64], kind: int, option: int
) -> Shares:
    endings = np.zeros_like(payoffs)
    for a, b, c, out, _ in worlds.tolist():
        position, hands, aside = chosen(seen, (a, b, c), out, kind, option)
        endings[position.contract, position.declarer, solved_grade(position, hands, aside)] += 1
    return endings / len(worlds)


def _trick_share(samples: list[Worlds], seen: Evidence, card: int) -> float:
    """How often the trick goes to the player's side, if the others finish it by rules of thumb."""
    rows = [row for worlds in samples for row in worlds[:: PLAYOUTS // TRICKS_TRIED].tolist()]
    won, declarer = 0, seen.position.declarer
    for a, b, c, aside, _ in rows:
        position, hands = after(seen.position, card), toggled((a, b, c), seen.seat, card)
        while position.lead:
            position = after(position, choose_card(position, hands[position.turn], aside))
        together = position.contract != GALDS and declarer not in (seen.seat, position.turn)
        won += together or position.turn == seen.seat
    return won / len(rows)
