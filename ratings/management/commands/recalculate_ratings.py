from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from ratings.ledger.recalculation import rated_accounts, recalculate


class Command(BaseCommand):
    help = "Rebuild all ratings from the stored sessions and decisions. Safe while people play."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="only report differences, and fail on any"
        )

    def handle(self, *args: Any, check: bool, verbosity: int, **options: Any) -> None:
        accounts = list(rated_accounts().values_list("pk", "username"))
        differing = 0
        for user_id, nick in tqdm(accounts, unit=" players", disable=not verbosity, leave=False):
            if differences := recalculate(user_id, repair=not check):
                differing += 1
                with tqdm.external_write_mode():
                    self.stdout.write(f"{nick}: {'; '.join(differences)}")
        if differing and check:
            raise CommandError(f"Ratings that differ: {differing} of {len(accounts)}.")
        outcome = f"Corrected: {differing}." if differing else "No differences."
        self.stdout.write(f"Ratings checked: {len(accounts)}. {outcome}")
