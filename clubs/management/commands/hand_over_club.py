from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import translation

from accounts.models import User
from clubs import members
from clubs.models import Club
from tournaments.refusals import RefusedError


class Command(BaseCommand):
    help = "Give a club whose owner is gone to another player. Check first that it is theirs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("code", help="from the club's address, /club/CODE/")
        parser.add_argument("nick")

    def handle(self, code: str, nick: str, **options: Any) -> None:
        try:
            club, user = Club.objects.get(code=code), User.objects.get_by_natural_key(nick)
            with translation.override("en"):
                members.appoint_owner(club, user)
        except Club.DoesNotExist:
            raise CommandError(f"No club has the code {code!r}.") from None
        except User.DoesNotExist:
            raise CommandError(f"No player has the nick {nick!r}.") from None
        except RefusedError as refusal:
            raise CommandError(str(refusal)) from None
        self.stdout.write(f"{user} now owns {club}.")
