import json
from argparse import ArgumentParser
from collections import Counter
from datetime import timedelta
from itertools import combinations
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.utils import timezone

from accounts.models import User
from games.management.files import read_game_record
from moderation.detection.sharing import detector, examinations, judging, sweep
from moderation.detection.sharing.detector import Finding


class Command(BaseCommand):
    help = "Look for players who tell each other their cards. A running server does this by itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", metavar="FILE", help="A game record to examine, and not the site."
        )
        parser.add_argument("--days", type=int, default=30, help="Examine who played this lately.")
        parser.add_argument("--json", action="store_true", help="Print one JSON object.")

    def handle(self, file: str | None, days: int, **options: Any) -> None:
        if not 1 <= days <= examinations.KEPT.days:
            raise CommandError(f"--days must be from 1 to {examinations.KEPT.days}.")
        pairs = _of_the_site(days) if file is None else _of_a_record(file)
        if options["json"]:
            self.stdout.write(json.dumps({"pairs": pairs}))
            return
        for pair in pairs:
            who = pair.get("players") or [f"Seat {seat}" for seat in pair["seats"]]
            verdict = "SUSPECTED" if pair["suspected"] else "nothing found"
            self.stdout.write(f"{' and '.join(who)}: {verdict}. Deals: {pair['deals']}")
        self.stdout.write(f"Suspicious pairs: {sum(pair['suspected'] for pair in pairs)}")


def _of_the_site(days: int) -> list[dict[str, Any]]:
    since = timezone.now() - timedelta(days=days)
    found = sweep.run(since)
    while examinations.unclaimed().exists():
        while examinations.unclaimed().exists():
            examinations.judge_next()
        found = sweep.run(since)
    deals = {pair: len(finding.deals) for finding in found[::-1] for pair in finding.pairs}
    users = User.objects.in_bulk({player for pair in deals for player in pair})
    return [
        {"players": [users[pk].username for pk in sorted(pair)], "deals": count, "suspected": True}
        for pair, count in deals.items()
    ]


def _of_a_record(path: str) -> list[dict[str, Any]]:
    header, recorded = read_game_record(path)
    deals = [
        detector.read(
            number, deal.lineup.playing, deal.lineup.seat_of(deal.declarer), judging.judge(deal)
        )
        for number, deal in enumerate((each.deal for each in recorded), 1)
        if deal.declarer is not None
    ]
    seats = range(header.seats)
    found: list[Finding | None] = [
        detector.defenders(deals, *pair) for pair in combinations(seats, 2)
    ]
    found += (detector.declarer(deals, seat, set(seats) - {seat}) for seat in seats)
    suspected = {pair for finding in found if finding for pair in finding.pairs}
    defended = Counter(deal.defenders for deal in deals)
    return [
        {
            "seats": pair,
            "deals": defended[frozenset(pair)],
            "suspected": frozenset(pair) in suspected,
        }
        for pair in combinations(seats, 2)
    ]
