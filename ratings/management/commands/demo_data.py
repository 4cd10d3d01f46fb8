import random
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from tqdm import tqdm

from accounts.models import User
from ratings.demo import cast, sessions

PLAYERS = range(3, 10_001)
SESSIONS = range(100_001)


class Command(BaseCommand):
    help = "Fill an empty site with sessions played by computer players of mixed skill."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--players", type=int, default=30, help="default: %(default)s")
        parser.add_argument("--sessions", type=int, default=300, help="default: %(default)s")
        parser.add_argument("--seed", type=int, default=1, help="the same one gives the same games")

    @transaction.atomic
    def handle(self, *args: Any, **options: Any) -> None:
        for name, allowed in (("players", PLAYERS), ("sessions", SESSIONS)):
            if options[name] not in allowed:
                raise CommandError(f"--{name} must be from {allowed[0]} to {allowed[-1]}.")
        # Guests, and an operator who has not played, are no obstacle.
        members = User.objects.filter(is_guest=False)
        if members.filter(Q(is_staff=False) | Q(results__isnull=False)).exists():
            raise CommandError("This site already has players. Demo data is for an empty one.")

        rng = random.Random(options["seed"])
        players, table = cast.create_players(options["players"], rng), sessions.create_table()
        now = timezone.now()
        members.filter(is_staff=False).update(date_joined=now - sessions.HISTORY)
        endings = sessions.endings(options["sessions"], now, rng)
        for ending in tqdm(
            endings, unit=" sessions", disable=not options["verbosity"], leave=False
        ):
            sessions.play_session(table, cast.pick_three(players, rng), ending, rng)
        self.stdout.write(f"Players: {len(players)}. Sessions played: {len(endings)}.")
