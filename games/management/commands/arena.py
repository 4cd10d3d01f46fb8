import json
import secrets
from argparse import ArgumentParser
from dataclasses import asdict
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.bots.arena import PLAYERS, Part, estimate, match, swapped_in
from games.engine import Rules
from games.engine.rules import RONDO_SEATS
from games.engine.seats import HANDS, TABLE_SIZES

SEED_LIMIT = 1_000_000


class Command(BaseCommand):
    help = "Play each deal with player A in every seat and B in the others, and report A's score."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        names = ", ".join(PLAYERS)
        parser.add_argument("player", metavar="A", choices=list(PLAYERS), help=names)
        parser.add_argument("rival", metavar="B", choices=list(PLAYERS), help=names)
        parser.add_argument("--deals", type=int, required=True, metavar="N")
        parser.add_argument(
            "--rules", type=str.upper, choices=[rules.value for rules in Rules], default="P"
        )
        parser.add_argument("--seats", type=int, choices=TABLE_SIZES, help="3, or 4 for R")
        parser.add_argument("--seed", type=int, metavar="S", help="random unless given")
        parser.add_argument(
            "--only",
            choices=[part.value for part in Part],
            help="let A decide only this part of the game, and B the rest",
        )
        parser.add_argument("--json", action="store_true", help="print one JSON object")

    def handle(
        self, *args: Any, player: str, rival: str, deals: int, rules: str, **options: Any
    ) -> None:
        if deals < 1:
            raise CommandError("--deals must be at least 1")
        seats = options["seats"] or (RONDO_SEATS if Rules(rules).has_rondo else len(HANDS))
        if Rules(rules).has_rondo and seats != RONDO_SEATS:
            raise CommandError(f"--rules R is played at {RONDO_SEATS} seats")
        seed = secrets.randbelow(SEED_LIMIT) if options["seed"] is None else options["seed"]
        first, second = PLAYERS[player], PLAYERS[rival]
        if part := options["only"]:
            first, player = swapped_in(first, Part(part), second), f"{player} ({part} only)"
        scores = match(first, second, Rules(rules), deals, seed, seats)
        # tqdm takes None to mean that the bar is only for a terminal.
        hidden = None if options["verbosity"] else True
        result = estimate(list(tqdm(scores, total=deals, unit="deal", disable=hidden)))
        if options["json"]:
            terms = {"player": player, "rival": rival, "rules": rules, "deals": deals, "seed": seed}
            self.stdout.write(json.dumps(terms | asdict(result)))
            return
        error = "unknown" if result.standard_error is None else f"{result.standard_error:.3f}"
        self.stdout.write(
            f"{player} against {rival} (rules {rules}, deals {deals}, seed {seed}):"
            f" {result.points_per_deal:+.3f} points per deal, standard error {error}"
        )
