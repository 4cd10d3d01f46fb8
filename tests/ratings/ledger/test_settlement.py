import os
import subprocess
import sys

import pytest
from django.core.management import CommandError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games import tables
from games.bots import Level
from games.models import Session
from lobby.matchmaking import play_with_computers
from ratings.append_only import AppendOnlyError
from ratings.ledger import settlement
from ratings.models import Entry, PeriodScore, Rating, Result, RoleRecord
from tests.ratings.steps import begin, close, played, ratings_of, recalculate, set_ratings
from tests.support.servers import ROOT
from tests.support.tables import click, deal_again, make_user, moves_of, pinned_deal, play, run_out
from tests.support.tables import seated as table_for

LOST = pinned_deal("lielais ends with 30")
WON = pinned_deal("lielais ends with 91")

SETTLE_ON_CUE = """
import sys, django
django.setup()
from ratings.ledger.settlement import settle
print(flush=True)
settle(int(sys.stdin.readline()))
"""


def after_a_deal(users, deal=LOST, **options):
    table = table_for(users, deal, **options)
    play(table, users, moves_of(deal))
    return table


def test_a_provisional_rating_with_its_leftover_pules_is_what_leaving_makes_final(users):
    passed, lost = (
        pinned_deal("a loss adds a personal pule and leaves the common one", n) for n in (0, 1)
    )
    table = after_a_deal(users, passed)
    assert tables.load(table.pk).ratings.changes == ()
    deal_again(table, users, lost)
    state = play(table, users, moves_of(lost))
    assert state.tally.final_totals != state.tally.totals
    assert state.ratings.changes == tuple(500 * points for points in state.tally.final_totals)
    assert ratings_of(users) == [1500] * 3

    assert click(table, users[0], "leave").ending.ratings == state.ratings
    assert ratings_of(users) == [1500 + points / 2 for points in state.tally.final_totals]
    assert set(Rating.objects.values_list("deals", flat=True)) == {1}


def test_a_late_deal_takes_no_more_queries_than_an_early_one(users):
    table, counts = after_a_deal(users), []
    for _ in range(3):
        deal_again(table, users, LOST)
        *moves, last = moves_of(LOST)
        play(table, users, moves)
        with CaptureQueriesContext(connection) as queries:
            play(table, users, [last])
        counts.append(len(queries))
    assert len(set(counts)) == 1


@pytest.mark.parametrize(("deal", "causes"), [(WON, ["session", "forfeit"]), (LOST, ["session"])])
def test_a_quitter_keeps_a_loss_and_forfeits_a_gain(users, time_machine, deal, causes):
    quitter, table = users[deal.declarer], table_for(users, deal)
    *moves, last = moves_of(deal)
    play(table, users, moves)
    click(table, quitter, "quit")
    time_machine.move_to(tables.load(table.pk).due_at - 1)
    state = run_out(table, time_machine) if last[0] == deal.declarer else play(table, users, [last])

    points = state.tally.final_totals[deal.declarer]
    assert (points > 0) == (deal is WON)
    assert ratings_of([quitter]) == [1500 + min(points, 0) / 2]
    assert state.ending.ratings.forfeited[deal.declarer] == max(points, 0) * 500
    assert [entry.cause for entry in quitter.ledger.order_by("pk")] == causes
    assert sum(entry.amount for entry in Entry.objects.filter(cause="session")) == 0
    assert "No differences" in recalculate("--check")


@pytest.mark.parametrize(
    ("highest", "options", "reason"),
    [
        (2000, {}, None),
        (2001, {}, "gap"),
        (1500, {"private": True, "rated": False}, "private"),
        (1500, {"private": True}, None),
    ],
)
def test_whether_a_session_is_rated_is_fixed_at_its_start(users, highest, options, reason):
    set_ratings(users, highest, 1500, 1500)
    table = table_for(users, LOST, **options)
    set_ratings(users, 1500 if reason else 2400, 1500, 1500)
    play(table, users, moves_of(LOST))
    assert click(table, users[0], "leave").ending.ratings.unrated == reason
    assert Entry.objects.count() == (0 if reason else 3)
    assert users[0].results.get().starting_rating == highest * 1000


@pytest.mark.parametrize("is_guest", [False, True])
def test_a_game_with_computers_is_unrated(db, is_guest):
    user = make_user("Anna", is_guest=is_guest)
    table = play_with_computers(user, Level.EASY)
    assert click(table, user, "ready").ratings.unrated == "computer"
    tables.unseat(user.pk)
    assert Session.objects.get().ended_at
    assert (Entry.objects.count(), Result.objects.count()) == (0, 0 if is_guest else 1)


def test_deals_are_counted_by_role(users):
    after_a_deal(users)
    records = RoleRecord.objects.values_list("role", "won", "points", "jani_won", "jani_lost")
    assert sorted(records) == [("defender", 1, 3, 1, 0)] * 2 + [("lielais", 0, -6, 0, 1)]


def test_settling_twice_counts_once(users):
    settlement.settle(played(users, (14, -4, -10), 12).pk)
    assert ratings_of(users) == [1507, 1498, 1495]
    assert PeriodScore.objects.get(user=users[0], period="day").points == 14


@pytest.mark.django_db(transaction=True)
def test_settling_from_two_processes_at_once_counts_once(users):
    session = begin(users)
    close(session, (14, -4, -10), 12)
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings", "TEST_SERVER_SETTINGS": "{}"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    command = [sys.executable, "-c", SETTLE_ON_CUE]
    processes = [subprocess.Popen(command, cwd=ROOT, env=env, **pipes) for _ in range(2)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.write(b"%d\n" % session.pk)
    for process in processes:
        process.communicate(timeout=60)
    assert [process.returncode for process in processes] == [0, 0]
    assert ratings_of(users) == [1507, 1498, 1495]
    assert Entry.objects.count() == 3


def test_the_ledger_is_append_only(users):
    played(users, (2, -1, -1))
    entry, entries = Entry.objects.first(), users[0].ledger.all()
    for change in (entry.save, entry.delete, entries.delete, lambda: entries.update(amount=0)):
        with pytest.raises(AppendOnlyError):
            change()


def test_recalculating_reports_and_repairs_damage_and_touches_nothing_else(users):
    session = played(users, (14, -4, -10), 12)
    with CaptureQueriesContext(connection) as queries:
        assert "No differences" in recalculate()
    assert all(query["sql"].startswith("SELECT") for query in queries)

    set_ratings(users[:1], 1900)
    for seat, points in ((1, -10), (2, -4)):
        session.participants.filter(seat=seat).update(points=points)
    with pytest.raises(CommandError, match="3 of 3"):
        recalculate("--check")
    assert ratings_of(users) == [1900, 1498, 1495]
    assert "Anna: the rating is 1900.0, not 1507.0" in recalculate()
    assert ratings_of(users) == [1507, 1495, 1498]
    assert sorted(e.amount for e in Entry.objects.filter(cause="correction")) == [-3000, 3000]
    assert "No differences" in recalculate("--check")
