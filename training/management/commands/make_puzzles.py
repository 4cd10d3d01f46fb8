import secrets
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

import msgspec
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.engine import Deal
from training.models import Puzzle
from training.puzzles import stock
from training.puzzles.finder import Theme, computer_deals, deck_of, find_many

SEED_LIMIT = 1_000_000


class Command(BaseCommand):
    help = "Find puzzles in computer play or in the site's public deals, and add them to the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--count", type=int, default=70, metavar="N", help="70 unless given")
        parser.add_argument("--seed", type=int, metavar="S", help="random unless given")
        parser.add_argument("--source", choices=["computer", "site"], default="computer")
        parser.add_argument(
            "--theme",
            action="append",
            choices=[theme.value for theme in Theme],
            help="only this theme; may be repeated",
        )
        parser.add_argument(
            "--json", action="store_true", help="print them, one a line, and add nothing"
        )

    def handle(self, *args: Any, count: int, source: str, json: bool, **options: Any) -> None:
        if count < 1:
            raise CommandError("--count must be at least 1")
        seed = str(secrets.randbelow(SEED_LIMIT) if options["seed"] is None else options["seed"])
        deals: Iterable[Deal] = stock.site_deals() if source == "site" else computer_deals(seed)
        if not json:
            known = Puzzle.objects.values_list("deck", flat=True)
            deals = (deal for deal in deals if not known.filter(deck=deck_of(deal)).exists())
        finds = find_many(deals, seed, set(map(Theme, options["theme"] or Theme)), count)
        # tqdm takes None to mean that the bar is only for a terminal.
        hidden, added = None if options["verbosity"] else True, 0
        for find in tqdm(finds, total=count, unit="puzzle", disable=hidden):
            if json:
                self.stdout.write(msgspec.json.encode(find).decode())
            else:
                added += Puzzle.objects.get_or_create(stock.columns(find), deck=find.deck)[1]
        if not json:
            ran_out = " The site's public deals hold no more." if added < count else ""
            self.stdout.write(f"Added {added} of {count} puzzles, with seed {seed}.{ran_out}")
