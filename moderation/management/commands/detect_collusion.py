from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from accounts.models import User
from moderation.detection.collusion import sweep


class Command(BaseCommand):
    help = "Look for collusion now. A running server does this by itself every ten minutes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--days", type=int, default=30, help="Examine who played this lately.")

    def handle(self, days: int, **options: Any) -> None:
        if not 1 <= days <= sweep.LOOKS_BACK.days:
            raise CommandError(f"--days must be from 1 to {sweep.LOOKS_BACK.days}.")
        found = sweep.run(timezone.now() - timedelta(days=days))
        for each in found:
            users = User.objects.in_bulk([each.giver, each.taker])
            self.stdout.write(
                f"{users[each.giver]} -> {users[each.taker]}: {each.flow} points, "
                f"{len(each.gifts)} of {each.deals} deals look given away"
            )
        self.stdout.write(f"Suspicious pairs: {len(found)}")
