import json
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.engine import RecordedDeal, RecordError, read_record, score_sheet
from games.engine.pules import Pules
from games.engine.record import record_result
from games.engine.scoring import Margin, Scores
from games.management.files import read_text

ROW = "{:>4}  {:<20} {:>8} {:>6} {:>6}  {}  {}"
SCORES = "{:>6} {:>6} {:>6}"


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
                deals = _read(path)
            except CommandError as error:
                problems.append(str(error))
                continue
            if options["json"]:
                self.stdout.write(json.dumps(record_result(recorded.deal for recorded in deals)))
            else:
                self.stdout.write("\n".join([path, *_sheet(deals)]))
        if problems:
            raise CommandError("\n".join(problems))


def _read(path: str) -> list[RecordedDeal]:
    try:
        return read_record(json.loads(read_text(path)))
    except RecordError as error:
        raise CommandError(f"{path}: {error}") from None
    except (ValueError, RecursionError) as error:
        raise CommandError(f"{path}: not one JSON object: {error}") from None


def _sheet(deals: Sequence[RecordedDeal]) -> Iterator[str]:
    results, tally = score_sheet(recorded.deal for recorded in deals)
    seats = SCORES.format("Seat 0", "Seat 1", "Seat 2")
    yield ROW.format("Deal", "Contract", "Declarer", "Tricks", "Points", seats, "Pules open")
    for result in results:
        outcome = result.outcome
        margin = "" if outcome.margin is Margin.PLAIN else f", {outcome.margin}"
        yield ROW.format(
            result.number,
            outcome.contract + margin,
            "" if outcome.declarer is None else f"seat {outcome.declarer}",
            "-".join(map(str, outcome.tricks)),
            "" if outcome.declarer_points is None else outcome.declarer_points,
            _scores(result.scores),
            _pules(result.pules),
        ).rstrip()
    if tally.pules.personal:
        yield _summary("Leftover pules", tally.pules.leftover_scores)
    yield _summary("Total", tally.final_totals)
    if verified := sum(recorded.shuffle is not None for recorded in deals):
        yield f"Shuffles verified: {verified} of {len(deals)}"


def _summary(label: str, scores: Scores) -> str:
    return ROW.format("", label, "", "", "", _scores(scores), "").rstrip()


def _scores(scores: Scores) -> str:
    return SCORES.format(*(f"{score:+}" if score else "0" for score in scores))


def _pules(pules: Pules) -> str:
    common = [f"{pules.common} common"] if pules.common else []
    return ", ".join([*common, *(f"seat {owner}" for owner in pules.personal)])
