"""Quits, stalling and swearing, from real tables to sanctions."""

from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone

from games import chat, tables
from games.bots import Level
from games.engine import Action as MoveAction
from games.engine import Move
from games.flow.commands import RefusedError
from games.models import ChatLine, Seat
from lobby.matchmaking import play_with_computers
from moderation import policy
from moderation.casework import enforcement
from moderation.models import Action, Case, Strike
from tests.moderation.steps import CONCEDED, LOST, answer, any_page, fresh, leave, play_session
from tests.support.tables import click, make_user, moves_of, play, run_out, seated

pytestmark = pytest.mark.usefixtures("now")
PICK = moves_of(LOST)[: len(LOST.bids)]


@pytest.fixture
def anna(users):
    return users[LOST.declarer]


@pytest.fixture
def quit_deal(users, anna, now):
    def quit_deal():
        now.shift(60)
        table = seated(users, LOST)
        play(table, users, PICK)
        click(table, anna, "quit")
        leave(users)

    return quit_deal


@pytest.fixture
def miss(users, anna, now):
    def miss(times):
        table = seated(users, LOST)
        play(table, users, PICK)
        while table.sessions.get().deals.get().incidents.count() < times:
            state = tables.load(table.pk)
            if state.turn == LOST.declarer:
                run_out(table, now)
            else:
                play(table, users, [(state.turn, state.deal.legal_moves()[0])])
        return table

    return miss


def log():
    actions = Action.objects.order_by("pk")
    return [action.until - action.at if action.until else action.measure for action in actions]


def test_the_ladder_climbs_and_a_clean_month_resets_it(users, anna, quit_deal, now):
    quit_deal()
    quit_deal()
    assert not Case.objects.exists()
    quit_deal()
    assert "Brīdinājums" in any_page(anna)
    for _ in range(5):
        quit_deal()
        with pytest.raises(RefusedError):
            seated([anna])
        now.move_to(fresh(anna).banned_until)
    minutes = [10, 60, 24 * 60, 72 * 60, 72 * 60]
    assert log() == ["warn", *(timedelta(minutes=each) for each in minutes)]
    case = Case.objects.get()
    assert (case.offence, case.proposes_annulment, case.evidence.count()) == ("quitting", True, 8)
    assert not anna.annulments.exists()

    now.shift(timedelta(days=30))
    for _ in range(3):
        quit_deal()
    assert log()[6:] == ["warn"]


@pytest.mark.parametrize(("clean_deals", "expected"), [(27, ["warn"]), (28, [])])
def test_only_the_last_thirty_deals_count(users, quit_deal, clean_deals, expected):
    quit_deal()
    quit_deal()
    play_session(users, CONCEDED, clean_deals)
    quit_deal()
    assert log() == expected


def test_an_undone_ban_is_no_step_of_the_ladder(anna, quit_deal, desk):
    for _ in range(4):
        quit_deal()
    answer(desk, Action.objects.get(measure="ban"))
    assert not fresh(anna).is_banned
    quit_deal()
    assert log() == ["warn", timedelta(minutes=10), "undo", timedelta(minutes=10)]


def test_two_misses_stall_a_deal_and_lone_ones_only_as_a_habit(users, miss):
    counts = []
    for times in (1, 2, 1):
        miss(times)
        leave(users)
        counts.append(Strike.objects.count())
    assert counts == [0, 1, 2]


def test_a_deal_stalled_and_then_quit_counts_once(anna, miss):
    click(miss(2), anna, "quit")
    assert [strike.offence for strike in Strike.objects.all()] == ["quitting"]


def test_a_ban_for_stalling_hands_the_deal_to_the_stand_in(users, anna, quit_deal, miss):
    for _ in range(3):
        quit_deal()
    table = miss(2)
    enforcement.unseat_the_banned()
    assert Seat.objects.filter(table=table).count() == 2
    assert tables.load(table.pk).occupant(LOST.declarer).moves_by_itself
    assert Action.objects.get(measure="ban").case.offence == "stalling"


def test_leaving_politely_and_solo_tables_never_count(users, anna, now):
    for _ in range(4):
        play_session(users, CONCEDED)
        table = play_with_computers(anna, Level.BASIC)
        while not (state := tables.load(table.pk)).is_committed:
            if state.turn == state.seat_of(anna.pk):
                click(table, anna, "move", Move(MoveAction.BID, "zole"))
            elif state.turn is None:
                click(table, anna, "ready")
            else:
                run_out(table, now)
        chat.post(table.pk, anna.pk, "sūds")
        click(table, anna, "quit")
    assert not Case.objects.exists()
    assert not Strike.objects.exists()


def test_leaving_during_the_bidding_opens_a_case_and_brings_no_ban(users, anna):
    for count in range(1, 7):
        click(seated(users, LOST, private=True, rated=False), anna, "leave")
        leave(users)
        assert Case.objects.filter(offence="dodging").exists() == (
            count >= policy.LEAVINGS_FOR_CASE
        )
    assert Case.objects.get().evidence.count() == 6
    assert log() == []


def test_swearing_is_masked_kept_and_on_repeats_muted(anna, now):
    chat.post(None, make_user("Pēteris").pk, "Labvakar!")
    for _ in range(3):
        assert not fresh(anna).is_muted
        chat.post(None, anna.pk, "ej dirst")
    assert chat.history(None)[-1]["text"] == "ej *****"
    assert fresh(anna).muted_until == timezone.now() + policy.MUTE_LENGTH
    ChatLine.objects.all().delete()
    quoted = Case.objects.get().quotes.order_by("line").values_list("typed", flat=True)
    assert list(quoted) == ["Labvakar!", *["ej dirst"] * 3]

    now.shift(policy.SWEARING_WINDOW)
    cache.clear()
    chat.post(None, anna.pk, "sūds")
    assert not fresh(anna).is_muted
