"""Nobody is blamed whom no live process could hear."""

import pytest
from django.utils import timezone

from games import tables
from games.models import Incident
from games.tables import absence, clock, outages
from realtime.models import Presence, Server
from realtime.presence import DEAD_AFTER, Heartbeat
from tests.support.tables import moves_of, pinned_deal, play, run_out, seated

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)


@pytest.fixture
def table(users, now):
    return seated(users, DEAL)


@pytest.fixture
def in_turn(users):
    return users[MOVES[0][0]]


@pytest.fixture
def frozen(table, in_turn):
    server = Server.objects.create(pk="0" * 32, seen_at=timezone.now())
    Presence.objects.create(user=in_turn, server=server)
    return server


def seconds_left(table):
    return round(tables.load(table.pk).due_at - timezone.now().timestamp(), 1)


def bury(now):
    now.shift(DEAD_AFTER.seconds + 1)
    heartbeat = Heartbeat()
    heartbeat.beat(frozenset())
    heartbeat.bury_the_dead()


def test_deadlines_start_afresh_after_an_outage(table, now):
    now.shift(3600)
    outages.restart_clocks()
    assert seconds_left(table) == 30
    assert not Incident.objects.exists()


def test_an_outage_of_one_server_gives_time_only_to_whom_it_cut_off(table, users, in_turn, now):
    others = {user.pk for user in users} - {in_turn.pk}
    now.shift(10)
    outages.restart_clocks(others)
    assert seconds_left(table) == 20
    outages.restart_clocks({in_turn.pk})
    assert seconds_left(table) == 30
    # A result waits for everyone.
    play(table, users, MOVES)
    now.shift(10)
    outages.restart_clocks(others)
    assert seconds_left(table) == 15


def test_nobody_is_blamed_while_their_server_is_silent(table, frozen, now):
    assert run_out(table, now).deal.bids == ()
    now.shift(1)
    Server.objects.update(seen_at=timezone.now())
    assert run_out(table, now).deal.bids == ("pass",)


def test_the_clock_waits_two_minutes_for_someone_who_was_cut_off(table, frozen, in_turn, now):
    bury(now)
    assert absence.without_connection() == [(table.pk, in_turn.pk)]
    for _ in range(3):
        assert run_out(table, now).deal.bids == ()
        assert seconds_left(table) == 30
    assert not Incident.objects.exists()
    assert run_out(table, now).deal.bids == ("pass",)


def test_whoever_comes_back_gets_one_whole_clock_and_no_more(table, frozen, in_turn, now):
    bury(now)
    now.shift(29)
    outages.welcome_back(table.pk, in_turn.pk)
    assert seconds_left(table) == 30
    now.shift(10)
    outages.welcome_back(table.pk, in_turn.pk)
    assert seconds_left(table) == 20
    assert run_out(table, now).deal.bids == ("pass",)


def test_whoever_was_back_before_their_server_was_buried_is_not_excused(
    table, frozen, in_turn, now
):
    bury(now)
    now.shift(31)
    state = tables.load(table.pk)
    assert clock.at_deadline(table.pk, state, (), here={in_turn.pk}).seq == state.seq
