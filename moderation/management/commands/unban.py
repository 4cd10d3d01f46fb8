from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.casework import actions
from moderation.management.arguments import add_nick_and_reason, find_player


class Command(BaseCommand):
    help = "End a player's bans. An annulled rating stays annulled."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_nick_and_reason(parser)

    def handle(self, nick: str, reason: str, **options: Any) -> None:
        player = find_player(nick)
        if not player.is_banned:
            raise CommandError(f"{player} is not banned.")
        actions.unban(player.pk, reason, actions.OPERATOR)
        self.stdout.write(f"{player} may play again.")
