"""The rounds of an online tournament: who is seated, who is absent and how they end."""

import pytest
from django.urls import reverse

from accounts.models import FOREVER, User
from accounts.own_data import DeletionRefusedError, collect, delete_account
from games import tables
from games.flow.commands import RefusedError as TableRefusedError
from games.flow.state import Stage
from games.models import Incident, Seat, Session, Table
from moderation.models import Strike
from ratings.ledger import rating_of
from realtime.presence import Heartbeat, outage_ended
from tests.moderation.steps import WON
from tests.support.tables import click, logged_in, moves_of, play, seated
from tests.tournaments.steps import (
    announced,
    begin_round,
    begun,
    come,
    direct,
    fresh,
    go,
    in_a_deal,
    members,
    play_round,
    play_until,
    recount,
    seated_names,
    stored_standings,
    told,
    url,
)
from tests.tournaments.test_files import results_of
from tournaments.online import entries
from tournaments.refusals import RefusedError

pytestmark = pytest.mark.usefixtures("lot", "traveller")
START = 1_500_000


def test_two_rounds_from_the_draw_to_the_profile(traveller, client):
    users = members(7)
    tournament, *games = begun(users, traveller, rules="GM")
    assert [tables.load(game.pk).options.seats for game in games] == [4, 3]
    play_round(tournament, users, traveller)
    order = list(stored_standings(tournament))
    assert fresh(tournament).stage == "break"
    begin_round(tournament, traveller)
    assert seated_names(tournament, 2) == [order[:4], order[4:]]
    play_round(tournament, users, traveller)
    standings = stored_standings(tournament)
    assert (fresh(tournament).stage, standings) == ("finished", recount(tournament))
    assert any(rating_of(user.pk).value != START for user in users)
    assert not Incident.objects.exists()
    winner = next(iter(standings))
    assert f"<b>{winner}</b>" in client.get(url("page", tournament)).text
    assert tournament.name in client.get(reverse("ratings:profile", args=[winner])).text
    sheet = reverse("ratings:session", args=[Session.objects.earliest("pk").pk])
    assert sheet in client.get(url("round", tournament, 1)).text
    assert client.get(sheet).status_code == 200


def test_with_two_present_it_is_called_off_and_all_are_told(users, traveller, client):
    tournament = announced(users)
    come(*users[:2])
    assert begin_round(tournament, traveller) == []
    assert told("off") == {user.username for user in users}
    assert "mazāk nekā trīs" in client.get(url("page", tournament)).text


def test_no_shows_are_not_seated_and_entry_closes_halfway(traveller):
    *users, no_show, late, too_late = members(6)
    tournament = announced([*users, no_show], rounds=4)
    come(*users, late)
    begin_round(tournament, traveller)
    entries.enter(tournament, late)
    play_round(tournament, users, traveller)
    assert stored_standings(tournament)[late.username][1:] == (0, 0)
    begin_round(tournament, traveller)
    assert set(seated_names(tournament, 2)[0]) == {user.username for user in [*users, late]}
    page = logged_in(too_late).post(url("enter", tournament), follow=True)
    assert "Pieteikšanās ir beigusies" in page.text
    assert tournament.entrants.count() == 5


def test_five_get_an_unranked_computer_and_their_file_gives_the_same_standings(traveller, client):
    users = members(5)
    tournament, *_ = begun(users, traveller, rounds=1)
    assert seated_names(tournament, 1)[1][2] is None
    play_round(tournament, users, traveller)
    lines = results_of(client.get(url("results_file", tournament)).text).standings()
    assert {one.player: (one.place, one.big_points, one.points) for one in lines} == recount(
        tournament
    )
    assert sum(line.big_points for line in lines) == 22


def test_someone_in_another_deal_finishes_it_and_is_no_quitter(traveller):
    users = members(5)
    tournament = announced(users[2:])
    traveller.move_to(tournament.starts_at)
    other = seated(users[:3], WON)
    play(other, users, moves_of(WON)[:5])
    come(*users)
    [game] = begin_round(tournament, traveller)
    assert (tables.table_of(users[2].pk), told("waits")) == (other, {users[2].username})
    play(other, users, moves_of(WON)[5:])
    direct()
    assert tables.table_of(users[2].pk) == game
    assert not Incident.objects.exists()
    assert other.sessions.get().participants.get(user=users[2]).departure == "last_deal"


def test_of_two_that_start_together_only_one_seats_someone_who_entered_both(traveller):
    both, *others = users = members(7)
    first, second = announced([both, *others[:3]]), announced([both, *others[3:]])
    traveller.move_to(first.starts_at)
    come(*users)
    begin_round(first, traveller)
    assert both.username in seated_names(first, 1)[0]
    assert sorted(seated_names(second, 1)[0]) == sorted(user.username for user in others[3:])
    assert "Tu spēlē citā turnīrā" in logged_in(both).get(url("page", second)).text


def test_someone_in_another_tournament_is_promised_no_seat(users, traveller):
    begun(users, traveller)
    announced(users[:1], seconds=60)
    direct()
    assert (told("soon_busy"), told("soon_seated")) == ({"Anna"}, set())


def test_seats_are_reserved_and_those_who_ignore_each_other_meet(four, traveller):
    four[0].ignored.add(four[1])
    _, game = begun(four[:3], traveller)
    assert Seat.objects.filter(table=game).count() == 3
    click(game, four[2], "leave")
    logged_in(four[3]).post(reverse("lobby:join", args=[game.code]))
    assert tables.table_of(four[3].pk) is None


def test_an_absence_is_one_strike_no_big_points_and_no_seat_until_the_return(four, traveller):
    *awake, sleeper = four
    tournament, game = begun(four, traveller, rounds=3, deals=4, minutes=10)
    play_round(tournament, awake, traveller)
    assert game.sessions.get().deals.exclude(finished_at=None).count() == 4
    assert Strike.objects.filter(user=sleeper).count() <= 1
    assert Incident.objects.values("deal").distinct().count() == 1
    assert stored_standings(tournament)[sleeper.username][1] == 0
    assert rating_of(sleeper.pk).value <= START
    assert told("absent") == {sleeper.username}
    begin_round(tournament, traveller)
    assert sleeper.username not in seated_names(tournament, 2)[0]


def test_only_one_who_did_nothing_at_the_table_is_marked_as_a_no_show(users, traveller):
    awake, dozer, _ = users
    _, game = begun(users, traveller, deals=6)
    click(game, dozer, "ready")
    play_until(game, [awake], traveller, lambda state: sum(each.away for each in state.people) == 2)
    page = logged_in(awake).get(game.get_absolute_url()).text
    assert (page.count(">neieradās<"), page.count(">prom<")) == (1, 1)


def test_the_absent_have_the_last_result_screen_to_return_and_no_deal_is_added(users, traveller):
    *awake, sleeper = users
    tournament, game = begun(users, traveller, deals=3, rules="GM")
    play_until(game, awake, traveller, lambda state: state.tally.deals == 3)
    for user in awake:
        click(game, user, "ready")
    assert tables.load(game.pk).stage is Stage.RESULT
    click(game, sleeper, "ready")
    table = tournament.tables.get()
    assert (table.finished, table.deals_played, table.absent) == (True, 3, [])


def test_later_tables_wait_longer_for_their_browsers(traveller):
    _, first, second = begun(members(6), traveller)
    assert second.due_at > first.due_at


def test_those_alone_with_computers_or_in_a_queue_come_at_once(users, traveller):
    tournament = announced(users)
    other = seated(users[:1])
    click(other, users[0], "add_computers", level="basic")
    click(other, users[0], "ready")
    tables.sit_down(other.pk, users[1])
    assert tables.load(other.pk).is_queued(users[1].pk)
    come(*users)
    [game] = begin_round(tournament, traveller)
    direct()
    assert Seat.objects.filter(table=game).count() == 3
    assert not Incident.objects.exists()


def test_the_last_one_at_a_table_cannot_drop_its_round(traveller):
    tournament, _, game = begun(members(5), traveller, deals=2)
    leaver, last = User.objects.filter(seat__table=game)
    play_until(game, [leaver, last], traveller, in_a_deal)
    entries.withdraw(tournament, leaver.pk)
    for way in ("lobby:quick", "lobby:play_now"):
        logged_in(last).post(reverse(way))
    for intent in ("send_away", "start_now", "last_deal"):
        with pytest.raises(TableRefusedError):
            click(game, last, intent, seat=2)
    assert tables.table_of(last.pk) == game


def test_who_says_that_they_are_back_is_seated_again(four, traveller):
    tournament, game = begun(four, traveller)
    click(game, four[3], "leave")
    play_round(tournament, four, traveller)
    member = logged_in(four[3])
    assert 'id="come-back"' in member.get(url("page", tournament)).text
    member.post(url("enter", tournament))
    begin_round(tournament, traveller)
    assert four[3].username in seated_names(tournament, 2)[0]


@pytest.mark.parametrize("way", ["quit", "withdraw"])
def test_a_seat_can_be_taken_back_in_mid_round(users, traveller, way):
    # With galds, the first deal is played even if all pass.
    tournament, game = begun(users, traveller, deals=2, rules="GM")
    play_until(game, users, traveller, lambda state: state.is_committed)
    if way == "quit":
        click(game, users[0], "quit")
    else:
        logged_in(users[0]).post(url("withdraw", tournament))
    play_until(game, users, traveller, lambda state: in_a_deal(state) and state.tally.deals)
    assert logged_in(users[0]).post(url("enter", tournament)).url == game.get_absolute_url()
    assert tables.table_of(users[0].pk) == game
    play_round(tournament, users, traveller)
    assert tournament.tables.get().absent == []
    assert stored_standings(tournament)["Anna"][1] >= 2


def test_at_the_time_limit_the_deal_is_finished_and_no_other_starts(users, traveller):
    tournament, game = begun(users, traveller, deals=12, minutes=5, rated=False)
    play_until(game, users, traveller, in_a_deal)
    traveller.shift(301)
    play_round(tournament, users, traveller)
    assert (tournament.tables.get().deals_played, fresh(tournament).stage) == (1, "break")
    assert {rating_of(user.pk).value for user in users} == {START}


def test_a_ban_and_a_deleted_account_spoil_nothing(traveller, client):
    users = members(7)
    tournament, game, _ = begun(users, traveller)
    banned, leaver = User.objects.filter(seat__table=game)[:2]
    play_until(game, users, traveller, in_a_deal)
    User.objects.filter(pk=banned.pk).update(banned_until=FOREVER)
    tables.unseat(banned.pk)
    entries.withdraw(tournament, leaver.pk)
    with pytest.raises(RefusedError):
        entries.enter(tournament, fresh(banned))
    with pytest.raises(DeletionRefusedError):
        delete_account(leaver.pk)
    play_round(tournament, users, traveller)
    assert collect(leaver)["tournament_entries"][0]["title"] == tournament.name
    assert leaver.username in client.get(url("page", tournament)).text
    delete_account(leaver.pk)
    assert leaver.username not in client.get(url("page", tournament)).text
    begin_round(tournament, traveller)
    play_round(tournament, users, traveller)
    assert len(seated_names(tournament, 2)) == 2
    assert stored_standings(tournament) == recount(tournament)


def test_a_table_that_is_set_aside_does_not_hold_up_the_round(users, traveller):
    tournament, game = begun(users, traveller)
    Table.objects.filter(pk=game.pk).update(state="{")
    tables.load(game.pk)
    direct()
    assert len(begin_round(tournament, traveller)) == 1


def test_at_a_table_that_is_set_aside_only_those_who_are_gone_are_absent(users, traveller):
    tournament, game = begun(users, traveller, deals=3, rules="GM")
    back, gone, _ = users
    play_until(game, users, traveller, lambda state: state.is_committed)
    click(game, back, "quit")
    entries.enter(tournament, back)
    play_until(game, users, traveller, lambda state: state.tally.deals)
    entries.withdraw(tournament, gone.pk)
    Table.objects.filter(pk=game.pk).update(state="{")
    tables.load(game.pk)
    [names], [seat] = seated_names(tournament, 1), tournament.tables.get().absent
    assert names[seat] == gone.username
    assert game.sessions.get().participants.get(user=back).departure == ""


def test_after_an_outage_the_draw_waits_for_browsers_to_return(users, traveller):
    tournament = announced(users)
    traveller.shift(700)
    outage_ended.send(Heartbeat)
    direct()
    come(*users)
    assert len(begin_round(tournament, traveller)) == 1


def test_when_too_few_stay_it_ends_with_the_rounds_played(users, traveller):
    tournament, _ = begun(users, traveller)
    play_round(tournament, users, traveller)
    go(users[0])
    begin_round(tournament, traveller)
    assert fresh(tournament).stage == "finished"
    assert not tournament.entrants.filter(place=None).exists()
