"""Computer players hold a public table's seats until people come."""

import time

import pytest

from accounts.models import FOREVER, User
from games import tables
from games.flow.commands import Refusal, RefusedError
from games.flow.options import Options, Plan
from games.flow.state import Stage, Unrated
from games.models import Incident, Seat, Session, Table
from games.tables import absence
from lobby import waiting
from lobby.listing import load_listing
from notifications.models import Notification, PushChoices, Subscription
from ratings.models import Result
from realtime.presence import Heartbeat
from tests.lobby.test_seating import at_once
from tests.ratings.steps import set_ratings
from tests.support.tables import click, logged_in, make_user, run_out, seated


def quick(user):
    logged_in(user).post("/lobby/quick/")
    return tables.table_of(user.pk)


def playing_alone(user):
    table = quick(user)
    click(table, user, "ready")
    return table


def alone_as_if_at_the_same_moment(user):
    table = tables.open_table(user, Options(plan=Plan(matchmade=True)))
    click(table, user, "add_computers", level="basic")
    return table


def come_online(*users):
    Heartbeat().beat(frozenset(user.pk for user in users))


def play_until(table, users, now, done):
    while not done(state := tables.load(table.pk)):
        mover = state.occupant(state.turn)
        if mover.moves_by_itself:
            run_out(table, now)
        else:
            [user] = [user for user in users if user.pk == mover.user_id]
            click(table, user, "move", state.deal.legal_moves()[-1])
    return state


def finish_deal(table, users, now):
    return play_until(table, users, now, lambda state: state.stage is not Stage.DEAL)


def names(state):
    return [who and (who.name if who.is_person else "computer") for who in state.seats]


def test_three_who_come_one_by_one_end_in_a_rated_session(users, now):
    table = playing_alone(users[0])
    for count in (2, 3):
        assert quick(users[count - 1]) == table
        state = tables.load(table.pk)
        assert (state.stage, len(state.people), len(state.queue)) == (Stage.DEAL, count - 1, 1)
        assert state.ratings.unrated is Unrated.COMPUTER
        finish_deal(table, users, now)
        for user in users[:count]:
            state = click(table, user, "ready")
        assert (state.stage, len(state.people), state.tally.deals) == (Stage.DEAL, count, 0)
    assert state.ratings.unrated is None
    assert (
        list(Result.objects.filter(unrated="").values_list("session", flat=True))
        == [state.session_id] * 3
    )


def test_the_table_is_listed_as_open_until_people_will_fill_it(users):
    table = playing_alone(users[0])
    stranger = logged_in(make_user("Marta"))
    page = stranger.get("/lobby/").text
    assert f'id="join-{table.code}"' in page
    assert "Reitinga spēle" in page
    assert load_listing([]).tables_playing == 0
    quick(users[1]), quick(users[2])
    assert f'id="watch-{table.code}"' in stranger.get("/lobby/").text
    assert "jau ir aizņemtas" in stranger.post(f"/lobby/join/{table.code}/", follow=True).text


@pytest.mark.parametrize("options", [{"private": True}, {"match": 6}])
def test_computers_keep_their_seats_at_a_private_table_and_in_a_match(users, options):
    table = seated(users[:1], **options)
    click(table, users[0], "add_computers", level="basic")
    with pytest.raises(RefusedError, match=Refusal.TABLE_FULL):
        tables.sit_down(table.pk, users[1])


def test_someone_alone_may_drop_the_deal_but_one_of_two_may_not(users):
    table = playing_alone(users[0])
    with pytest.raises(RefusedError):
        click(table, users[0], "start_now")
    quick(users[1])
    state = click(table, users[0], "start_now")
    assert (names(state), [p.name for p in state.awaited]) == (
        ["Anna", "Jānis", "computer"],
        ["Jānis"],
    )
    click(table, users[1], "ready")
    quick(users[2])
    with pytest.raises(RefusedError):
        click(table, users[0], "start_now")


def test_a_sleeper_is_called_and_then_makes_room_without_blame(users, now):
    table = playing_alone(users[0])
    play_until(table, users, now, lambda state: state.turn in (0, None))
    quick(users[1])
    assert Notification.objects.get(user=users[0]).kind == "table_company"
    assert tables.load(table.pk).due_at == pytest.approx(time.time() + 45)
    assert names(run_out(table, now)) == ["Jānis", "computer", "computer"]
    assert not Incident.objects.exists()
    assert tables.table_of(users[0].pk) is None


@pytest.mark.parametrize("way", ["leave", "ban", "absence", "ignore", "logout"])
def test_a_newcomer_who_goes_leaves_the_game_as_it_was(users, now, way):
    table = playing_alone(users[0])
    quick(users[1])
    if way == "leave":
        click(table, users[1], "leave")
    elif way == "ban":
        tables.unseat(users[1].pk)
    elif way == "ignore":
        logged_in(users[1]).post(f"/fair-play/ignore/{users[0].pk}/")
    elif way == "logout":
        logged_in(users[1]).post("/accounts/logout/")
    else:
        now.shift(31)
        absence.unseat_the_absent()
    state = tables.load(table.pk)
    assert (state.stage, state.queue, tables.timing().clock(state)) == (Stage.DEAL, (), None)
    assert Seat.objects.get().user == users[0]


def test_whoever_ignores_a_newcomer_is_not_dealt_in_with_them(users, now):
    table = playing_alone(users[0])
    quick(users[1])
    logged_in(users[0]).post(f"/fair-play/ignore/{users[1].pk}/")
    assert names(finish_deal(table, users, now)) == [None, "Jānis", "computer"]


def test_a_computer_is_sent_away_only_between_deals(users, now):
    table = playing_alone(users[0])
    with pytest.raises(RefusedError):
        click(table, users[0], "send_away", seat=1)
    finish_deal(table, users, now)
    for seat in (0, 3, -1):
        with pytest.raises(RefusedError):
            click(table, users[0], "send_away", seat=seat)
    assert names(click(table, users[0], "send_away", seat=1)) == ["Anna", None, "computer"]
    assert names(click(table, users[0], "send_away", seat=2)) == ["Anna", None, None]
    assert Session.objects.get().ended_at


def test_someone_alone_moves_and_a_refusal_costs_them_nothing(users):
    own, other = playing_alone(users[0]), seated(users[1:2])
    users[1].ignored.add(users[0])
    with pytest.raises(RefusedError, match=Refusal.IGNORED):
        tables.sit_down(other.pk, users[0])
    assert (tables.table_of(users[0].pk), tables.load(own.pk).stage) == (own, Stage.DEAL)
    users[1].ignored.clear()
    assert logged_in(users[0]).post(f"/lobby/join/{other.code}/").url == other.get_absolute_url()
    assert tables.load(own.pk).stage is Stage.CLOSED


def test_nobody_moves_away_from_people_whose_deal_is_not_over(four):
    table, other = seated(four[:3]), seated(four[3:])
    for user in four[:2]:
        click(table, user, "leave")
    with pytest.raises(RefusedError, match=Refusal.ALREADY_SEATED):
        tables.sit_down(other.pk, four[2])


@pytest.mark.django_db(transaction=True)
def test_two_who_move_to_each_other_at_once_end_together(users):
    first, second = seated(users[:1]), seated(users[1:2])
    at_once(
        (logged_in(users[0]), f"/lobby/join/{second.code}/"),
        (logged_in(users[1]), f"/lobby/join/{first.code}/"),
    )
    assert tables.table_of(users[0].pk) == tables.table_of(users[1].pk) is not None


def test_a_second_quick_game_click_keeps_the_table(users):
    assert playing_alone(users[0]) == quick(users[0])
    assert Table.objects.count() == 1


def test_two_who_wait_alone_are_put_together(users):
    older, _ = (alone_as_if_at_the_same_moment(user) for user in users[:2])
    come_online(*users)
    waiting.pair_up()
    assert names(tables.load(older.pk)) == ["Anna", "Jānis", "computer"]


@pytest.mark.parametrize("both_sleep", [False, True])
def test_someone_who_has_walked_away_is_not_moved_onto_a_clock(users, now, both_sleep):
    older, newer = (alone_as_if_at_the_same_moment(user) for user in users[:2])
    click(newer, users[1], "ready")
    if both_sleep:
        click(older, users[0], "ready")
    now.shift(300)
    if not both_sleep:
        click(older, users[0], "ready")
    come_online(*users)
    waiting.pair_up()
    # Called at their own table, a sleeper only makes room.
    assert tables.table_of(users[1].pk) == newer
    assert tables.table_of(users[0].pk) == (older if both_sleep else newer)


@pytest.mark.parametrize("why", ["ignoring", "offline", "far apart", "own choice", "just parted"])
def test_they_are_left_apart_for_a_reason(users, why):
    if why == "just parted":
        table = seated(users, rated=False, private=True)
        for user in users:
            click(table, user, "leave")
    for user in users[:2]:
        seated([user]) if why == "own choice" else alone_as_if_at_the_same_moment(user)
    if why == "ignoring":
        users[0].ignored.add(users[1])
    if why == "far apart":
        set_ratings(users, 2100, 1500, 1500)
    come_online(*users[why == "offline" :])
    waiting.pair_up()
    assert tables.table_of(users[0].pk) != tables.table_of(users[1].pk)


def test_those_who_asked_hear_once_an_hour_that_someone_waits(four, now):
    for user in four:
        choices = PushChoices.objects.create(user=user, topics=["waiting"], quiet_from=None)
        Subscription.objects.create(choices=choices, endpoint=user.pk)
    four[2].ignored.add(four[0])
    User.objects.filter(pk=four[3].pk).update(banned_until=FOREVER)
    waiting.call_for_company()
    seated(four[:1])
    told = set()
    for minutes in (0, 59, 2):
        now.shift(minutes * 60)
        come_online(four[0])
        waiting.call_for_company()
        told |= set(Notification.objects.values_list("user", "at"))
    assert [user_id for user_id, _ in told] == [four[1].pk] * 2


def test_a_running_site_pairs_them_and_the_movers_page_follows(users, watch):
    older, newer = (alone_as_if_at_the_same_moment(user) for user in users[:2])
    watch(older, users[0])
    page = watch(newer, users[1])
    page.until(lambda: f'data-redirect="{older.get_absolute_url()}"' in "".join(page.frames))


@pytest.mark.parametrize("in_play", [False, True])
def test_one_who_logs_out_of_a_quick_game_is_no_longer_waiting(client, users, now, in_play):
    table = playing_alone(users[0])
    while in_play and not (state := tables.load(table.pk)).is_committed:
        if state.turn == state.seat_of(users[0].pk):
            click(table, users[0], "move", "bid zole")
        else:
            run_out(table, now)
    assert "Anna" in client.get("/").text
    logged_in(users[0]).post("/accounts/logout/")
    assert "Anna" not in client.get("/").text
    assert quick(users[1]) != table
    assert not Incident.objects.exists()


def test_logging_out_on_one_device_ends_no_game_with_people(users):
    table = seated(users)
    logged_in(users[0]).post("/accounts/logout/")
    assert tables.load(table.pk).seat_of(users[0].pk) is not None
