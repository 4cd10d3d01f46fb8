import json
import signal
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from dataclasses import fields
from typing import Any

from django.core.management import BaseCommand, CommandError

from zolesite.load.processes import ProcessError
from zolesite.load.run import Plan, run

MOST_SOCKETS_OF_A_KIND = 5000
# Any faster, and the sockets' own rate limit would refuse the clicks.
SHORTEST_THOUGHT = 0.1


def within(kind: Callable[[str], float], least: float, most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) <= most:
            raise ArgumentTypeError(f"must be from {least} to {most}")
        return kind(text)

    return number


class Command(BaseCommand):
    help = "Measure the server under load. It uses a throwaway site, never this one."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        count = within(int, 0, MOST_SOCKETS_OF_A_KIND)
        add = parser.add_argument
        add("--tables", type=within(int, 1, MOST_SOCKETS_OF_A_KIND), default=100)
        add("--seconds", type=within(float, 1, 86_400), default=30, help="after the warm-up")
        add("--think", type=within(float, SHORTEST_THOUGHT, 60), default=2, help="seconds a move")
        add("--lobby", type=count, default=0, help="people who watch tables fill and empty")
        add("--strong-tables", type=count, default=0, help="more tables, with strong computers")
        add(
            "--stack",
            choices=["sqlite", "postgresql"],
            default="sqlite",
            help="the latter with Redis",
        )
        add("--processes", type=within(int, 1, 4), default=1, help="more need --stack postgresql")
        add("--scatter", action="store_true", help="a table's sockets go to different processes")
        add(
            "--database-delay",
            type=within(float, 0, 50),
            default=0,
            help="ms a round trip; likewise",
        )
        add("--json", action="store_true", help="print one JSON object")

    def handle(self, *args: Any, **options: Any) -> None:
        if options["stack"] == "sqlite" and (options["processes"] > 1 or options["database_delay"]):
            raise CommandError("--processes and --database-delay need --stack postgresql")
        # So that the servers are stopped and their files deleted, as after Ctrl+C.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            figures = run(Plan(**{field.name: options[field.name] for field in fields(Plan)}))
        except ProcessError as error:
            raise CommandError(error) from None
        except KeyboardInterrupt:
            raise CommandError("Interrupted") from None
        if options["json"]:
            self.stdout.write(json.dumps(figures))
        else:
            for name, value in figures.items():
                self.stdout.write(f"{name:<24}{value}")
        if figures["errors"]:
            raise CommandError(f"The run had errors ({figures['errors']})")
