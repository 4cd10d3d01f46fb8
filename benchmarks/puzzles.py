"""How many of the shipped puzzles keep their answers and their margin on another seed.

python -m benchmarks.puzzles [--seed fresh]
"""

import argparse
from collections import Counter
from pathlib import Path

import msgspec
from tqdm import tqdm

from games.engine import seat_view
from training.puzzles import finder

TARGET = 0.97


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="fresh")
    seed = parser.parse_args().seed
    lines = Path(finder.__file__).with_name("shipped.jsonl").read_bytes()
    total: Counter[str] = Counter()
    held: Counter[str] = Counter()
    for find in tqdm(msgspec.json.Decoder(finder.Find).decode_lines(lines), disable=None):
        total[find.theme] += 1
        held[find.theme] += finder.holds(seat_view(find.deal, find.hand), find.answers, seed)
    for theme in total:
        print(f"{theme:10}{held[theme]:4} of {total[theme]}")
    print(f"{'all':10}{held.total():4} of {total.total()}")
    if held.total() < TARGET * total.total():
        raise SystemExit(f"Fewer than {TARGET:.0%} hold.")


if __name__ == "__main__":
    main()
