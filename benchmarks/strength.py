"""Play this `strong` against the one in another checkout, and compare the CPU that they use.

python -m benchmarks.strength CHECKOUT [--deals 1500] [--rules P] [--seats 3] [--seed 1]
"""

import argparse
import pickle
import random
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from games.bots.arena import Player, estimate, match
from games.engine import Move, Rules, SeatView
from games.engine.seats import TABLE_SIZES

ROOT = Path(__file__).parent.parent
# It runs in the other checkout, which must have four-seat tables to understand a view.
ANSWERING = """
import math, pickle, random, sys, time
from games.bots.levels import Level, decide
import games.bots.search.strong
while sys.stdin.buffer.peek(1):
    view, seed = pickle.load(sys.stdin.buffer)
    start = time.process_time()
    moves = decide(Level.STRONG, view, random.Random(seed), math.inf)
    pickle.dump((moves, time.process_time() - start), sys.stdout.buffer)
    sys.stdout.flush()
"""


@contextmanager
def strong_in(checkout: Path, seconds: list[float]) -> Iterator[Player]:
    """Each decision adds its CPU time to `seconds`. It has no time limit, so load changes none."""
    command, pipe = [sys.executable, "-c", ANSWERING], subprocess.PIPE
    with subprocess.Popen(command, cwd=checkout, stdin=pipe, stdout=pipe) as process:
        # A match meets the same view again as it turns the seats, and luck should not differ there.
        @lru_cache(maxsize=128)
        def answer(view: SeatView) -> tuple[tuple[Move, ...], float]:
            assert process.stdin
            assert process.stdout
            pickle.dump((view, repr(view)), process.stdin)
            process.stdin.flush()
            moves, took = pickle.load(process.stdout)
            return moves, took

        def ask(view: SeatView, rng: random.Random) -> tuple[Move, ...]:
            moves, took = answer(view)
            seconds.append(took)
            return moves

        yield ask


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path)
    parser.add_argument("--deals", type=int, default=1500)
    parser.add_argument("--rules", type=Rules, default=Rules.P)
    parser.add_argument("--seats", type=int, choices=TABLE_SIZES, default=3)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.deals < 2:
        parser.error("--deals must be at least 2")
    if not (options.checkout / "games" / "bots").is_dir():
        parser.error(f"{options.checkout} is not a checkout of this project")
    ours: list[float] = []
    theirs: list[float] = []
    with strong_in(ROOT, ours) as player, strong_in(options.checkout, theirs) as rival:
        terms = options.rules, options.deals, options.seed, options.seats
        result = estimate(list(match(player, rival, *terms)))
    print(f"{result.points_per_deal:+.3f} points per deal, error {result.standard_error:.3f}")
    for name, seconds in (("This one", ours), ("The other", theirs)):
        mean, most = statistics.fmean(seconds) * 1000, max(seconds) * 1000
        print(f"{name}: {mean:.1f} ms of CPU a decision, and at most {most:.0f} ms")


if __name__ == "__main__":
    main()
