import re
from argparse import ArgumentParser, ArgumentTypeError
from datetime import timedelta
from typing import Any

from django.core.management import BaseCommand
from django.utils.timezone import localtime

from moderation.casework import actions
from moderation.management.arguments import add_nick_and_reason, add_offence, find_player
from moderation.terms import Measure, Offence

UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}


def length(text: str) -> timedelta:
    if not (match := re.fullmatch(r"([1-9][0-9]{0,3})([smhdw])", text.strip().lower())):
        raise ArgumentTypeError(f"{text!r} is not a length such as 10m, 1h, 3d or 2w")
    return timedelta(**{UNITS[match[2]]: int(match[1])})


class Command(BaseCommand):
    help = "Ban a player from play and chat, for good unless --for is given."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_nick_and_reason(parser)
        add_offence(parser)
        parser.add_argument("--for", dest="length", type=length, help="Such as 10m, 1h, 3d or 2w.")

    def handle(self, nick: str, reason: str, offence: str, **options: Any) -> None:
        player = find_player(nick)
        ban = actions.Decision(player.pk, Measure.BAN, Offence(offence), reason, options["length"])
        action = actions.decide(ban, actions.OPERATOR)
        end = "for good" if action.is_permanent else f"until {localtime(action.until):%F %R %Z}"
        self.stdout.write(f"{player} is banned {end}.")
