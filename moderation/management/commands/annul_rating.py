from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from moderation.casework import actions
from moderation.management.arguments import add_nick_and_reason, add_offence, find_player
from moderation.terms import Measure, Offence
from ratings.formula import UNIT


class Command(BaseCommand):
    help = "Annul a player's rating. With --offence collusion, honest opponents are refunded."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_nick_and_reason(parser)
        add_offence(parser)
        parser.add_argument(
            "--accomplice",
            action="append",
            default=[],
            metavar="NICK",
            help="Gets no refund. May be given several times.",
        )
        parser.add_argument("--dry-run", action="store_true", help="Only show the effect.")

    def handle(self, nick: str, reason: str, offence: str, dry_run: bool, **options: Any) -> None:
        player = find_player(nick)
        if player.is_guest:
            raise CommandError(f"{player} is a guest, and has no rating to annul.")
        named = frozenset(find_player(each).pk for each in options["accomplice"])
        decision = actions.Decision(
            player.pk, Measure.ANNUL, Offence(offence), reason, accomplices=named
        )
        effect = actions.preview(decision)
        if not dry_run:
            actions.decide(decision, actions.OPERATOR)
        before, after = effect.rating_before / UNIT, effect.rating_after / UNIT
        self.stdout.write(f"{player}: {before:.1f} -> {after:.1f}")
        for _, opponent, amount in effect.refunds:
            self.stdout.write(f"{opponent}: {amount / UNIT:+.1f}")
        if effect.voids_session:
            self.stdout.write("A gain from the session in progress will be void.")
        for _, opponent, amount in effect.to_come:
            self.stdout.write(f"{opponent}: {amount / UNIT:+.1f} more, if it ends as it stands")
        self.stdout.write("Nothing was changed." if dry_run else "The rating is annulled.")
