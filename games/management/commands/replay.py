import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine import RecordedDeal, score_sheet
from games.engine.pules import Pules
from games.engine.record.writing import record_result
from games.engine.rules import Margin
from games.engine.scoring import Scores
from games.engine.seats import HANDS
from games.management.files import read_game_record

ROW = "{:>4}  {:<20} {:>8} {:>6} {:>6}  {}  {}"


class Command(BaseCommand):
    help = "Check game records against the rules and print their score sheets."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", metavar="FILE")
        parser.add_argument("--json", action="store_true", help="print one JSON line per file")

    def handle(self, *args: Any, files: list[str], **options: Any) -> None:
        problems = []
        for path in files:
            try:
                header, deals = read_game_record(path)
            except CommandError as error:
                problems.append(str(error))
                continue
            if options["json"]:
                result = record_result((recorded.deal for recorded in deals), header.seats)
                self.stdout.write(json.dumps(result))
            else:
                self.stdout.write("\n".join([path, *_sheet(deals, header.seats)]))
        if problems:
            raise CommandError("\n".join(problems))


def _sheet(deals: Sequence[RecordedDeal], size: int) -> Iterator[str]:
    results, tally = score_sheet((recorded.deal for recorded in deals), size)
    seats = " ".join(f"Seat {seat}" for seat in range(size))
    # Wide enough for the tricks of four seats.
    row = ROW if size == len(HANDS) else ROW.replace("{:>6}", "{:>7}", 1)
    yield row.format("Deal", "Contract", "Declarer", "Tricks", "Points", seats, "Pules open")
    for result in results:
        outcome = result.outcome
        margin = "" if outcome.margin is Margin.PLAIN else f", {outcome.margin}"
        yield row.format(
            result.number,
            outcome.contract + margin,
            "" if outcome.declarer is None else f"seat {outcome.declarer}",
            "-".join(map(str, outcome.tricks)),
            "" if outcome.declarer_points is None else outcome.declarer_points,
            _scores(result.scores),
            _pules(result.pules),
        ).rstrip()
    if tally.pules.personal:
        yield _summary(row, "Leftover pules", tally.pules.leftover_scores)
    yield _summary(row, "Total", tally.final_totals)
    if verified := sum(recorded.shuffle is not None for recorded in deals):
        yield f"Shuffles verified: {verified} of {len(deals)}"


def _summary(row: str, label: str, scores: Scores) -> str:
    return row.format("", label, "", "", "", _scores(scores), "").rstrip()


def _scores(scores: Scores) -> str:
    return " ".join(f"{score:+6}" if score else f"{0:6}" for score in scores)


def _pules(pules: Pules) -> str:
    common = [f"{pules.common} common"] if pules.common else []
    return ", ".join([*common, *(f"seat {owner}" for owner in pules.personal)])
