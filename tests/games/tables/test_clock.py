"""The clock and the stand-in, against the stored table, with time passed in by hand."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from accounts.models import User
from games import tables
from games.bots import Level
from games.flow.commands import Intent, RefusedError, Request, Timeout
from games.flow.options import Pace
from games.flow.state import Stage
from games.models import ChatLine, Incident, LoggedMove, Seat, Session, Table
from games.tables import absence, clock, housekeeping
from lobby.matchmaking import play_with_computers
from realtime.models import Presence, Server
from tests.support.tables import (
    click,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    run_out,
    seated,
)

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)


@pytest.fixture(autouse=True)
def now(db):
    with time_machine.travel(timezone.now().replace(microsecond=0), tick=False) as traveller:
        yield traveller


def seconds_left(table):
    return round(tables.load(table.pk).due_at - timezone.now().timestamp(), 1)


@pytest.mark.parametrize(("pace", "seconds"), [("fast", 15), ("normal", 30), ("relaxed", 60)])
def test_a_decision_has_its_time_and_burying_has_double_for_both_cards(users, now, pace, seconds):
    table = seated(users, DEAL, pace=Pace(pace))
    assert seconds_left(table) == seconds
    play(table, users, MOVES[:2])
    assert seconds_left(table) == 2 * seconds
    now.shift(5)
    play(table, users, MOVES[2:3])
    assert seconds_left(table) == 2 * seconds - 5


def test_other_clicks_do_not_wind_the_clock(users, now):
    table = seated(users, DEAL)
    now.shift(10)
    for intent in ("last_deal", "stay", "back"):
        click(table, users[1], intent)
    assert seconds_left(table) == 20


def test_nothing_times_out_early(users, now):
    table = seated(users, DEAL)
    now.shift(29)
    assert not clock.due_tables(timezone.now())
    with pytest.raises(RefusedError):
        tables.act(table.pk, Timeout(tables.load(table.pk).seq))


def test_the_stand_in_passes_even_with_a_winning_hand_and_the_miss_is_recorded(users, now):
    deal = pinned_deal("zole takes all eight tricks")
    table = seated(users, deal)
    play(table, users, moves_of(deal)[: len(deal.bids) - 1])
    state = run_out(table, now)
    assert state.deal.bids[-1] == "pass"
    assert LoggedMove.objects.last().mover == "stand_in"
    assert list(Incident.objects.values_list("user", "lapse")) == [
        (users[deal.declarer].pk, "miss")
    ]


def test_missing_the_burial_is_one_miss(users, now):
    table = seated(users, DEAL)
    play(table, users, MOVES[:2])
    state = run_out(table, now)
    assert len(state.deal.buried) == 2
    assert Incident.objects.count() == 1
    assert not state.occupant(2).away


def make_seat_two_away(table, users, now):
    play(table, users, MOVES[:2])
    run_out(table, now)
    play(table, users, MOVES[4:5])
    return run_out(table, now)


def play_until(table, users, now, done):
    while not done(state := tables.load(table.pk)):
        if state.turn == 2:
            run_out(table, now)
        else:
            click(table, users[state.turn], "move", state.deal.legal_moves()[0])
    return state


def test_after_two_misses_the_stand_in_does_not_wait_until_the_player_is_back(users, now):
    table = seated(users, DEAL)
    assert make_seat_two_away(table, users, now).occupant(2).away
    play_until(table, users, now, lambda state: state.turn == 2)
    assert seconds_left(table) < 2
    click(table, users[2], "back")
    assert seconds_left(table) == 30
    assert Incident.objects.count() == 2


def test_the_result_moves_on_by_itself(users, now):
    table = seated(users, DEAL)
    play(table, users, MOVES)
    assert seconds_left(table) == 15
    assert run_out(table, now).stage is Stage.DEAL
    assert not Incident.objects.exists()


def test_three_sleepers_do_not_pass_for_ever(users, now):
    table = seated(users, DEAL)
    for _ in range(12):
        state = run_out(table, now)
    assert state.stage is Stage.CLOSED
    assert not Seat.objects.exists()


def test_one_person_with_computers_has_no_clock_and_no_blame(users, now):
    table = play_with_computers(users[0], Level.BASIC)
    click(table, users[0], "ready")
    while (state := tables.load(table.pk)).turn not in (0, None):
        run_out(table, now)
    assert tables.timing().clock(state) is None
    assert seconds_left(table) == 30 * 60
    for _ in range(40):
        if run_out(table, now).stage is Stage.CLOSED:
            break
    assert Table.objects.get().stage == Stage.CLOSED
    assert not Incident.objects.exists()


def test_an_idle_waiting_table_closes(users, now):
    table = seated(users[:2])
    assert run_out(table, now).stage is Stage.CLOSED
    assert not Seat.objects.exists()


@pytest.mark.parametrize(("private", "seconds"), [(False, 30), (True, 300)])
def test_a_waiting_seat_is_freed_once_its_owner_has_gone(users, now, private, seconds):
    seated(users[:2], private=private)
    server = Server.objects.create(pk="0" * 32, seen_at=timezone.now())
    Presence.objects.create(user=users[0], server=server)
    Presence.objects.create(user=users[1], server=server, left_at=timezone.now())
    now.shift(seconds - 1)
    absence.unseat_the_absent()
    assert Seat.objects.count() == 2
    now.shift(2)
    absence.unseat_the_absent()
    assert Seat.objects.get().user == users[0]


def test_old_guests_and_old_chat_are_purged_and_players_are_not(users, now):
    guest = make_user("Viesis1234", is_guest=True)
    practice = play_with_computers(guest, Level.BASIC)
    click(practice, guest, "ready")
    click(practice, guest, "leave")
    table = seated(users, DEAL)
    play(table, users, MOVES)
    now.shift(timedelta(days=13))
    housekeeping.purge()
    assert User.objects.count() == 4
    now.shift(timedelta(days=80))
    housekeeping.purge()
    assert set(User.objects.all()) == set(users)
    assert Session.objects.get().table == Table.objects.get() == table
    assert not ChatLine.objects.exists()


@pytest.mark.parametrize(("seconds", "incidents"), [(1, 0), (3, 1)])
def test_a_leave_that_crossed_the_deal_is_excused_only_for_a_moment(users, now, seconds, incidents):
    table = seated(users, DEAL, private=True, rated=False)
    now.shift(seconds)
    tables.act(table.pk, Request(users[0].pk, 0, Intent.LEAVE))
    assert Incident.objects.count() == incidents


def test_the_last_to_sit_down_does_not_start_a_deal_on_an_old_answer(users):
    table = seated(users[:2])
    for user in users[:2]:
        click(table, user, "ready")
    tables.sit_down(table.pk, users[2])
    state = click(table, users[2], "ready")
    assert [person.name for person in state.awaited] == ["Anna", "Jānis"]


def test_nobody_is_dealt_in_without_a_page_open(users, now):
    table = seated(users, DEAL, start=False)
    for user in users[1:]:
        click(table, user, "ready")
    assert run_out(table, now).stage is Stage.WAITING
    server = Server.objects.create(pk="0" * 32, seen_at=timezone.now())
    Presence.objects.create(user=users[0], server=server)
    assert run_out(table, now).stage is Stage.DEAL


def test_the_page_is_told_how_long_a_finished_trick_stays(users):
    page = logged_in(users[0]).get(seated(users).get_absolute_url())
    assert 'data-trick-ms="1300"' in page.text
