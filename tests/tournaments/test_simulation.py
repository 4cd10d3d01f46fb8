"""Whole online tournaments in which everything goes wrong. TEST_TOURNAMENTS=N plays more."""

import os
from collections import Counter
from contextlib import contextmanager, suppress
from itertools import count

import pytest
from django.db import connection

from accounts.models import FOREVER, User
from accounts.own_data import DeletionRefusedError, delete_account
from games import tables
from games.flow.commands import RefusedError as TableRefusedError
from games.models import Seat, Session
from realtime.presence import Heartbeat, outage_ended
from tests.support.commands import command
from tests.support.tables import click
from tests.tournaments.steps import (
    announced,
    come,
    fresh,
    games_in_play,
    go,
    members,
    recount,
    step,
    stored_standings,
)
from tournaments.online import director, entries
from tournaments.refusals import RefusedError

SEEDS = range(int(os.environ.get("TEST_TOURNAMENTS", 1)))


class Killed(BaseException):
    pass


@contextmanager
def killed_at(statement):
    """As if the process died just before that statement."""
    numbers = count()

    def execute(run, sql, *rest):
        if "SAVEPOINT" not in sql and next(numbers) == statement:
            raise Killed
        return run(sql, *rest)

    with suppress(Killed), connection.execute_wrapper(execute):
        yield


class Evening:
    def __init__(self, rng, traveller):
        self.rng, self.traveller, self.stale_tasks = rng, traveller, []
        self.users = members(rng.randint(7, 13))
        terms = {"rounds": 3, "deals": 2, "rules": rng.choice(["PM", "GM"])}
        self.tournament = announced(self.users[2:], seconds=60, **terms)
        # Two may enter late, and the last does not show up.
        self.awake = self.users[:-1]
        come(*self.awake)

    def run(self):
        for _ in range(5000):
            if self.rng.random() < 0.3:
                self.direct()
            if self.rng.random() < 0.08:
                with suppress(RefusedError, TableRefusedError, DeletionRefusedError):
                    self.mishap(fresh(self.rng.choice(self.users)))
            if games := games_in_play(self.tournament):
                with killed_at(self.rng.randrange(300)):
                    step(self.rng.choice(games), self.awake, self.traveller, self.rng)
            elif fresh(self.tournament).is_open:
                self.traveller.shift(10)
            else:
                return
        pytest.fail("the tournament never ended")

    def direct(self):
        """A second process does what it saw to be due a while ago."""
        tasks = director.due_tasks()
        for task in [*tasks, *self.stale_tasks]:
            with killed_at(self.rng.randrange(40)):
                task()
        self.stale_tasks = tasks

    def mishap(self, user):
        tournament = self.tournament
        weights = {"return": 12, "doze": 3, "restart": 3, "quit": 2, "withdraw": 1, "ban": 1}
        weights |= {"disqualify": 0.5, "delete": 0.5}
        match self.rng.choices(list(weights), list(weights.values()))[0]:
            case "return":
                self.awake = [*(other for other in self.awake if other != user), user]
                come(user)
                entries.enter(tournament, user)
            case "doze":
                self.awake = [other for other in self.awake if other != user]
                go(user)
            case "restart":
                self.traveller.shift(self.rng.choice([5, 60, 1900]))
                outage_ended.send(Heartbeat)
            case "quit" if table := tables.table_of(user.pk):
                click(table, user, "quit")
            case "withdraw":
                entries.withdraw(tournament, user.pk)
            case "ban":
                User.objects.filter(pk=user.pk).update(banned_until=FOREVER)
                tables.unseat(user.pk)
            case "disqualify":
                entries.disqualify(tournament, user.pk, "Sarunāja.")
            case "delete":
                delete_account(user.pk)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_standings_equal_a_recount_of_the_deals(seed, transactional_db, lot, traveller):
    lot.seed(seed)
    (evening := Evening(lot, traveller)).run()
    tournament = fresh(evening.tournament)
    rows, counted = list(tournament.tables.all()), recount(tournament)
    assert tournament.stage == "finished"
    assert stored_standings(tournament) == counted
    placed = tournament.entrants.exclude(status="disqualified")
    assert {str(each): each.place for each in placed} == {n: c[0] for n, c in counted.items()}
    assert all(row.finished and sum(row.points) == 0 and row.deals_played <= 2 for row in rows)
    assert Session.objects.count() == len(rows) > 0
    assert max(Counter((r.round, pk) for r in rows for pk in r.players if pk).values()) == 1
    assert not Seat.objects.exists()
    assert "No differences" in command("recalculate_ratings", "--check", "-v0")
