"""Times the longest transaction of an annulment, its undoing and an account's deletion.

On SQLite every table waits for it.

python -m benchmarks.write_lock [--sessions 5000] [--opponents 500] [--lines 100000]
"""

import argparse
import random
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from benchmarks.throwaway import throwaway_site

TARGET_MS = 100


def build(sessions: int, opponents: int, lines: int) -> int:
    """One player, who has won every session this month, each at a table of its own."""
    from django.db import transaction
    from django.utils import timezone

    from accounts.models import User
    from games.engine.seats import BySeat
    from games.engine.shuffle import new_seed
    from games.flow.options import Options
    from games.flow.state import Ending, Occupant, Stage, TableState
    from games.models import ChatLine, Participant, Session, Table
    from games.tables import sql
    from ratings.ledger import settlement
    from ratings.models import Result

    rng, empty = random.Random(1), TableState.empty(Options(), new_seed())
    with transaction.atomic():
        cheat, *others = (User.objects.create_user(f"P{n}") for n in range(opponents + 1))
        for number in range(sessions):
            three = [cheat, *rng.sample(others, 2)]
            players = BySeat(Occupant(user.username, user.pk) for user in three)
            state = replace(empty, stage=Stage.CLOSED, ending=Ending(players, 0, empty.ratings))
            table = Table.objects.create(
                code=str(number), private=False, **sql.columns_of(state)._asdict()
            )
            session = Session.objects.create(
                table=table, rules="PM", private=False, ended_at=timezone.now(), played_deals=10
            )
            for seat, (user, points) in enumerate(zip(three, (2, -1, -1), strict=True)):
                own = {"session": session, "seat": seat, "user": user}
                Participant.objects.create(**own, points=points)
                Result.objects.create(**own, starting_rating=1_500_000, solo=False)
            settlement.settle(session.pk)
        ChatLine.objects.bulk_create(
            ChatLine(author=rng.choice([cheat, others[0]]), typed="P0", shown="P0")
            for _ in range(lines)
        )
    return cheat.pk


def longest_hold(work: Callable[[], object]) -> tuple[int, float]:
    """The number of transactions and lone writes, and the longest one's seconds."""
    from django.db import connection

    holds: list[float] = []
    began = 0.0

    def trace(execute: Callable[..., Any], statement: str, *args: Any) -> Any:
        nonlocal began
        if statement.startswith("BEGIN"):
            began = time.perf_counter()
        elif not connection.in_atomic_block and not statement.startswith("SELECT"):
            started = time.perf_counter()
            result = execute(statement, *args)
            holds.append(time.perf_counter() - started)
            return result
        return execute(statement, *args)

    def timed_commit(commit: Callable[[], None] = connection.commit) -> None:
        commit()
        holds.append(time.perf_counter() - began)

    with connection.execute_wrapper(trace), patch.object(connection, "commit", timed_commit):
        work()
    return len(holds), max(holds)


def measure(sessions: int, opponents: int, lines: int) -> bool:
    from django.core.management import call_command

    from accounts.own_data import delete_account
    from moderation.casework import actions
    from moderation.models import Action
    from moderation.terms import Measure, Offence

    call_command("migrate", verbosity=0)
    cheat = build(sessions, opponents, lines)
    decision = actions.Decision(cheat, Measure.ANNUL, Offence.COLLUSION, "Cheating")
    works: dict[str, Callable[[], object]] = {
        "annulment": lambda: actions.decide(decision, actions.OPERATOR),
        "its undoing": lambda: actions.undo(Action.objects.get(), "A mistake", actions.OPERATOR),
        "deletion": lambda: delete_account(cheat),
    }
    print(f"{'':16}{'in all, s':>10}{'steps':>8}{'longest ms':>12}")
    longest = 0.0
    for name, work in works.items():
        started = time.perf_counter()
        steps, seconds = longest_hold(work)
        print(f"{name:16}{time.perf_counter() - started:10.1f}{steps:8}{1000 * seconds:12.0f}")
        longest = max(longest, seconds)
    call_command("recalculate_ratings", "--check", verbosity=0)
    return 1000 * longest < TARGET_MS


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sessions", type=int, default=5000)
    parser.add_argument("--opponents", type=int, default=500)
    parser.add_argument("--lines", type=int, default=100_000)
    options = parser.parse_args()
    with throwaway_site():
        if not measure(options.sessions, options.opponents, options.lines):
            raise SystemExit(f"A transaction took over {TARGET_MS} ms.")


if __name__ == "__main__":
    main()
