from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from accounts import logins, second_factor
from moderation.management.arguments import find_player
from zolesite.operations import startup


class Command(BaseCommand):
    help = "Take a lost authenticator app and its recovery codes off an account, and log it out."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("nick")

    def handle(self, *args: Any, nick: str, **options: Any) -> None:
        startup.require_site()
        user = find_player(nick)
        if not second_factor.remove(user):
            raise CommandError(f"{user} has no authenticator app")
        # The lost phone may be logged in.
        logins.end_all(user)
        self.stdout.write(f"{user} is logged out everywhere, and can log in without a code.")
