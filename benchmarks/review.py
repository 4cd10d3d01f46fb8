"""How often a review blames `strong`, how often it catches a blunder, and how long it takes.

python -m benchmarks.review [--deals 100] [--seed 1]

Three `strong` players play each deal, and one seat is reviewed. Its blunder at each decision is a
random choice that costs a game point or more by a longer judgement on another seed.
"""

import argparse
import random
import statistics
import time

from tqdm import tqdm

from games.bots.arena import PLAYERS, play_out
from games.bots.judge import judge
from games.bots.lessons import is_mistake, judge_for_review, own_decisions
from games.bots.reasons import BARE_FIGURES, explain
from games.engine import DECK, Rules, deal_from
from games.engine.seats import HANDS

BLUNDER, LONG_ROUNDS = 1.0, 12
MOST_BLAMED, LEAST_CAUGHT = 0.03, 0.85


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    blamed, caught, explained, seconds = [], [], [], []
    for number in tqdm(range(options.deals), disable=None):
        rng = random.Random(f"{options.seed}:{number}")
        cards = deal_from(rng.sample(DECK, len(DECK)), (Rules.P, Rules.GM)[number % 2], 0)
        deal, spent = play_out(cards, [PLAYERS["strong"]] * len(HANDS), rng), 0.0
        for decision in own_decisions(deal, rng.choice(list(HANDS))):
            view, started = decision.view, time.process_time()
            review = judge_for_review(view)
            spent += time.process_time() - started
            blamed.append(is_mistake(review, decision.choice))
            truth = judge(view, f"truth:{rng.random()}", LONG_ROUNDS)
            if blunders := [a.choice for a in truth.appraisals if truth.cost(a.choice) >= BLUNDER]:
                blunder = rng.choice(blunders)
                caught.append(is_mistake(review, blunder))
                reason = explain(view, review, review.best.choice, blunder)
                explained.append(reason is not None and reason.motive not in BARE_FIGURES)
        seconds.append(spent)
    for name, found in (("blamed", blamed), ("caught", caught), ("with a lesson", explained)):
        print(f"{name:14}{sum(found):5} of {len(found):5}{statistics.fmean(found):8.1%}")
    print(f"CPU seconds a review: median {statistics.median(seconds):.2f}, most {max(seconds):.2f}")
    if statistics.fmean(blamed) >= MOST_BLAMED or statistics.fmean(caught) < LEAST_CAUGHT:
        raise SystemExit("A target is missed.")


if __name__ == "__main__":
    main()
