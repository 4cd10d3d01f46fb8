from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.bots.problems import ProblemError, read_problems
from games.management.files import read_text


class Command(BaseCommand):
    help = (
        "Print the card points that the declarer takes from each position in a file, with all"
        ' cards visible. A line reads {"hands": ["QC 9H", "AD KH", "7D AH"], "declarer": 0,'
        ' "leader": 1}.'
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE")

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        try:
            problems = read_problems(read_text(file))
        except ProblemError as error:
            raise CommandError(f"{file}: {error}") from None
        if not problems:
            raise CommandError(f"{file}: the file holds no position")

        # Loaded late, so that a bad file is refused without waiting for the compiler.
        from games.bots.search.solver import solve
        from games.bots.search.transpositions import new_table

        table = new_table()
        for problem in problems:
            self.stdout.write(str(solve(table, problem.position, problem.hands)))
