from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation import access
from moderation.management.arguments import find_player


class Command(BaseCommand):
    help = "Make a player a moderator, who then works at /admin/."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("nick")
        parser.add_argument("--revoke", action="store_true", help="Take the role away instead.")

    def handle(self, nick: str, revoke: bool, **options: Any) -> None:
        player = find_player(nick)
        if player.is_guest:
            raise CommandError(f"{player} is a guest. A moderator needs an account.")
        (access.revoke if revoke else access.grant)(player)
        self.stdout.write(f"{player} is {'no longer' if revoke else 'now'} a moderator.")
