"""Times the solver on full deals that `basic` bids, compiled and as plain Python.

Run it from the repository's root: python -m benchmarks.solver
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

from games.bots import basic
from games.bots.bits import mask_of
from games.bots.position import position_of
from games.bots.problems import Problem
from games.bots.search.solver import solve
from games.bots.search.transpositions import new_table
from games.engine import DECK, Phase, Rules, deal_from, seat_view
from games.engine.seats import HANDS

PLAIN_PYTHON = "NUMBA_DISABLE_JIT"


def bid_deals(seed: int) -> Iterator[Problem]:
    rng = random.Random(seed)
    while True:
        deal = deal_from(rng.sample(DECK, len(DECK)), Rules.P, 0)
        while deal.phase is not Phase.PLAYING and (seat := deal.turn) is not None:
            for move in basic.decide(seat_view(deal, seat)):
                deal = deal.after(seat, move)
        if deal.phase is Phase.PLAYING:
            a, b, c = (mask_of(deal.hand(seat)) for seat in HANDS)
            yield Problem(position_of(seat_view(deal, None)), (a, b, c))


def measure(deals: int, seed: int) -> dict[str, list[float]]:
    """Each deal starts from an empty table, so that none profits from another."""
    values: list[float] = []
    times = []
    for _, problem in zip(range(deals), bid_deals(seed), strict=False):
        # Plain Python reads a list much faster than an array.
        table: Any = new_table().tolist() if os.environ.get(PLAIN_PYTHON) else new_table()
        start = time.perf_counter()
        values.append(solve(table, problem.position, problem.hands))
        times.append((time.perf_counter() - start) * 1000)
    return {"values": values, "ms": times}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    compiled = measure(options.deals, options.seed)
    if os.environ.get(PLAIN_PYTHON):
        print(json.dumps(compiled))
        return
    command = [sys.executable, "-m", "benchmarks.solver", *sys.argv[1:]]
    plain = json.loads(subprocess.check_output(command, env=os.environ | {PLAIN_PYTHON: "1"}))
    if plain["values"] != compiled["values"]:
        sys.exit("The two runs disagree.")
    for name, times in (("numba", compiled["ms"]), ("plain Python", plain["ms"])):
        median, mean = statistics.median(times), statistics.fmean(times)
        print(f"{name:<13} median {median:7.2f} ms, mean {mean:7.2f} ms, most {max(times):8.2f} ms")


if __name__ == "__main__":
    main()
