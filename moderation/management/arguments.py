"""What the operators' commands share."""

from argparse import ArgumentParser, ArgumentTypeError

from django.core.management import CommandError

from accounts.models import User
from moderation.models import TEXT_LENGTH
from moderation.terms import CHARGES, Offence


def find_player(nick: str) -> User:
    try:
        return User.objects.get_by_natural_key(nick)
    except User.DoesNotExist:
        raise CommandError(f"No player has the nick {nick!r}.") from None


def add_nick_and_reason(parser: ArgumentParser) -> None:
    parser.add_argument("nick")
    parser.add_argument("--reason", required=True, type=_reason, help="The player will read it.")


def add_offence(parser: ArgumentParser) -> None:
    parser.add_argument("--offence", choices=list(dict(CHARGES)), default=Offence.OTHER.value)


def _reason(text: str) -> str:
    if not 0 < len(text.strip()) <= TEXT_LENGTH:
        raise ArgumentTypeError(f"give a reason of 1 to {TEXT_LENGTH} characters")
    return text.strip()
