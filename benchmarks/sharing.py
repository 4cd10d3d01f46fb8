"""Measures the detector of shared cards.

    python -m benchmarks.sharing [--deals 250] [--seed 1000] [--pairs 400] [--keep FILE]

Judging is slow, so each kind of table plays one pool of deals, and a pair's deals are drawn from
that pool at random. The detector's numbers were chosen on seeds below 1000.
"""

import argparse
import random
import shelve
import time
from collections.abc import Sequence
from contextlib import nullcontext
from statistics import fmean
from typing import NamedTuple

from benchmarks.sharing_players import Kind, by_solver, by_thumb, play
from games.bots import Level
from games.engine import Deal
from games.engine.seats import HANDS, hand_after
from moderation.detection.sharing import detector, judging
from moderation.detection.sharing.choices import Choice, before
from moderation.detection.sharing.detector import JudgedDeal

MOSTLY_BASIC = (Level.EASY, Level.BASIC, Level.BASIC, Level.STRONG)
HONEST = {
    "easy": Kind((Level.EASY,)),
    "basic": Kind((Level.BASIC,)),
    "strong": Kind((Level.STRONG,)),
    "mixed": Kind(tuple(Level)),
}
CHEATS = {
    "every": Kind(MOSTLY_BASIC, by_solver),
    "half": Kind(MOSTLY_BASIC, by_solver, 0.5),
    "thumb": Kind((Level.BASIC,), by_thumb),
    "told": Kind(MOSTLY_BASIC, by_solver, declarer_cheats=True),
    "told half": Kind(MOSTLY_BASIC, by_solver, 0.5, declarer_cheats=True),
}
HONEST_DEALS, CHEATS_DEALS = 300, (30, 60, 300)
# Every other pair has also played so many deals in each role in honest company.
DEALS_APART = 30
ONE, OTHER, STRANGER, SECOND_STRANGER = range(4)


class Sample(NamedTuple):
    deal: Deal
    choices: list[Choice]
    seconds: float


def sample(name: str, seed: int) -> Sample:
    kind = (HONEST | CHEATS)[name]
    deal = play(kind, random.Random(f"{name}{seed}"))
    plays = [
        number
        for number in range(len(deal.plays))
        if not kind.declarer_cheats or before(deal, number).turn == deal.declarer
    ]
    began = time.thread_time()
    return Sample(deal, judging.judge(deal, plays), time.thread_time() - began)


def seated(pool: Sequence[Sample], declarer: int, left: int, right: int) -> list[JudgedDeal]:
    """The pool's deals, as if these players had played them."""
    deals = []
    for deal, choices, _ in pool:
        assert deal.declarer is not None
        by_hand = {
            hand_after(deal.declarer, n): who for n, who in enumerate((declarer, left, right))
        }
        deals.append(detector.read(1, [by_hand[hand] for hand in HANDS], declarer, choices))
    return deals


def share_found(
    pool: Sequence[Sample],
    honest: Sequence[Sample],
    deals: int,
    pairs: int,
    *,
    defending: bool,
    declaring: Sequence[int],
) -> float:
    """The detector takes the heaviest run of deals, so one look at the end is as good as many."""
    rng = random.Random(0)
    together = [seated(pool, STRANGER, ONE, OTHER)] * defending
    together += [seated(pool, who, ONE + OTHER - who, STRANGER) for who in declaring]
    apart = [seated(honest, STRANGER, who, SECOND_STRANGER) for who in (ONE, OTHER)] * defending
    apart += [seated(honest, who, STRANGER, SECOND_STRANGER) for who in declaring]

    def is_found(has_past: bool) -> bool:
        played = [deal for role in apart for deal in rng.choices(role, k=DEALS_APART * has_past)]
        played += [deal for role in together for deal in rng.choices(role, k=deals)]
        told = (detector.declarer(played, who, [ONE + OTHER - who]) for who in declaring)
        return bool(detector.defenders(played, ONE, OTHER)) or any(told)

    return fmean(is_found(number % 2 == 1) for number in range(pairs))


def mean_lead(pool: Sequence[Sample], declaring: bool) -> float:
    return fmean(
        sum(choice.lead for choice in choices if (choice.hand == deal.declarer) == declaring)
        for deal, choices, _ in pool
    )


def report(pools: dict[str, list[Sample]], pairs: int) -> None:
    print(f"{'':12}{'pool':>5}{'lead':>7}  flagged")
    for name, kind in (HONEST | CHEATS).items():
        pool, told = pools[name], kind.declarer_cheats
        line = f"{name:12}{len(pool):5}{mean_lead(pool, told):+7.1f}"
        honest = pools["mixed"] if kind.cheat else pool
        declaring = [ONE] * told if kind.cheat else [ONE, OTHER]
        for deals in CHEATS_DEALS if kind.cheat else [HONEST_DEALS]:
            share = share_found(pool, honest, deals, pairs, defending=not told, declaring=declaring)
            line += f"{share:8.1%} in {deals}"
        print(line, flush=True)
    seconds = [each.seconds for name in HONEST for each in pools[name]]
    print(f"CPU a deal: {fmean(seconds):.2f} s on average, {max(seconds):.2f} s at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=250, help="in each pool")
    parser.add_argument("--seed", type=int, default=1000, help="the first one")
    parser.add_argument("--pairs", type=int, default=400, help="of each kind")
    parser.add_argument("--keep", metavar="FILE", help="store the judged deals, and use them again")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.deals)
    with shelve.open(options.keep) if options.keep else nullcontext(dict[str, Sample]()) as kept:
        for name in HONEST | CHEATS:
            for seed in seeds:
                if f"{name}{seed}" not in kept:
                    kept[f"{name}{seed}"] = sample(name, seed)
        pools = {name: [kept[f"{name}{seed}"] for seed in seeds] for name in HONEST | CHEATS}
    report(pools, options.pairs)


if __name__ == "__main__":
    main()
