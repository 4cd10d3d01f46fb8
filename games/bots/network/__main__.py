"""Train the network from nothing. The defaults made the weights that are shipped.

python -m games.bots.network --output FILE [--rounds 2800] [--seed 1]
"""

import argparse
from pathlib import Path

from tqdm import trange

from games.bots.network.model import load_weights, network_with, save_weights
from games.bots.network.selfplay import lead_over_thumbs
from games.bots.network.training import Training

TEST_DEALS = 20_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2800)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--output", type=Path, required=True, metavar="FILE")
    options = parser.parse_args()
    if options.rounds < 1 or options.seed < 0:
        parser.error("--rounds must be at least 1, and --seed at least 0")
    if not options.output.parent.is_dir():
        parser.error(f"there is no folder {options.output.parent}")
    if options.output.is_dir():
        parser.error(f"{options.output} is a folder, and --output must name a file")
    training = Training(options.rounds, options.seed)
    for _ in trange(options.rounds, unit="round", disable=None):
        training.run_round()
    save_weights(training.network.weights, options.output)
    lead = lead_over_thumbs(network_with(load_weights(options.output)), TEST_DEALS, options.seed)
    print(f"Its reward exceeds that of basic's rules by {lead:+.3f} a deal.")


if __name__ == "__main__":
    main()
