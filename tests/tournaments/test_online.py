import re
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.auth.models import Permission
from django.urls import reverse
from django.utils import timezone
from icalendar import Calendar

from accounts.models import FOREVER, User
from accounts.own_data import DeletionRefusedError, collect, delete_account
from games import tables
from games.flow.commands import RefusedError as TableRefusedError
from games.flow.state import Stage
from games.models import Incident, Seat, Session, Table
from moderation.models import Action, Strike
from notifications.models import Notification
from ratings.ledger import rating_of
from realtime.presence import Heartbeat, outage_ended
from tests.moderation.steps import WON, make_moderator
from tests.support.tables import click, logged_in, make_user, moves_of, play, seated
from tests.tournaments.steps import (
    announced,
    begin_round,
    come,
    direct,
    fresh,
    go,
    members,
    play_round,
    play_until,
    recount,
    seated_names,
    stored_standings,
    url,
)
from tournaments.files.results import read_results
from tournaments.models import Entrant, Series, Tournament
from tournaments.online import entries, series
from tournaments.refusals import RefusedError

pytestmark = pytest.mark.usefixtures("lot", "traveller")
START = 1_500_000


def begun(users, traveller, **terms):
    tournament = announced(users, **terms)
    come(*users)
    return tournament, *begin_round(tournament, traveller)


def in_a_deal(state):
    return state.stage is Stage.DEAL


def told(kind):
    return {each.user.username for each in Notification.objects.filter(kind=f"tournament_{kind}")}


def form(**changes):
    start = f"{timezone.localtime() + timedelta(hours=1):%Y-%m-%dT%H:%M}"
    terms = {"name": "Kauss", "starts_at": start, "rounds": 3, "deals": 12, "minutes": 30}
    return terms | {"rules": "PM", "stakes": "6-6", "pace": "fast", "public": "on"} | changes


def test_two_rounds_from_the_draw_to_the_profile(traveller, client):
    users = members(7)
    tournament, *games = begun(users, traveller)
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


def test_a_member_creates_five_a_day_in_riga_time(desk, traveller):
    traveller.move_to(datetime(2027, 7, 1, 9, tzinfo=UTC))
    desk.force_login(User.objects.get())
    new = reverse("tournaments:new_online")
    assert "60 dienu" in desk.post(new, form(starts_at="2027-07-01T11:59")).text
    answers = [desk.post(new, form(starts_at="2027-07-01T20:00")) for _ in range(6)]
    assert [answer.status_code for answer in answers] == [302] * 5 + [200]
    tournament = Tournament.objects.latest("pk")
    [event] = Calendar.from_ical(desk.get(url("calendar_file", tournament)).content).events
    assert (event.start, event["summary"]) == (datetime(2027, 7, 1, 17, tzinfo=UTC), "Kauss")


@pytest.mark.parametrize(
    "standing", [{"is_guest": True}, {"banned_until": FOREVER}, {"muted_until": FOREVER}]
)
def test_only_a_member_in_good_standing_creates_one(standing):
    page = logged_in(make_user("Anna", **standing)).post(reverse("tournaments:new_online"), form())
    assert 'class="notice"' in page.text
    assert not Tournament.objects.exists()


def test_only_public_ones_are_listed_and_names_stay_text(client, users):
    announced(users[:2], name="<b>Kauss</b>")
    secret = announced(users[:1], name="Draugiem", public=False)
    stranger = logged_in(users[2])
    for page in (client.get("/"), stranger.get("/lobby/"), client.get("/tournaments/")):
        assert "&lt;b&gt;Kauss" in page.text
        assert "Anna, Jānis" in page.text
        assert secret.code not in page.text
    assert secret.code in logged_in(users[0]).get("/lobby/").text
    assert "Anna" in client.get(url("page", secret)).text


def test_entrants_are_reminded_and_those_at_a_table_are_warned(four, traveller):
    tournament = announced(four[:2])
    traveller.shift(301)
    direct()
    assert (told("soon"), told("soon_seated")) == ({"Anna", "Jānis"}, set())
    entries.enter(tournament, four[2])
    seated(four[:1])
    traveller.shift(240)
    direct()
    assert (told("soon"), told("soon_seated")) == ({"Anna", "Jānis", "Ольга"}, {"Anna"})
    assert "Tu sēdi pie cita galda" in logged_in(four[0]).get(reverse("notifications:index")).text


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
    lines = read_results(client.get(url("results_file", tournament)).text).standings()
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
    tournament, game = begun(users, traveller, deals=2)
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


def test_only_its_organiser_calls_it_off_and_only_before_the_start(four, traveller):
    early = announced(four[:3], organiser=four[3])
    assert logged_in(four[0]).post(url("cancel", early)).status_code == 404
    logged_in(four[3]).post(url("cancel", early))
    late, _ = begun(four[:3], traveller, organiser=four[3])
    logged_in(four[3]).post(url("cancel", late))
    assert (fresh(early).stage, fresh(late).stage) == ("called_off", "playing")


def rule(moderator, tournament, **fields):
    page = reverse("admin:tournaments_tournament_change", args=[tournament.pk])
    return logged_in(moderator).post(page, {"reason": "Sarunāja gājienus.", **fields}, follow=True)


def test_a_moderator_disqualifies_with_a_reason_in_the_log(four, traveller):
    moderator, cheat = make_moderator(), four[0]
    tournament, game = begun(four, traveller, rounds=1)
    play_until(game, four, traveller, in_a_deal)
    assert "errorlist" in rule(moderator, tournament, player=cheat.pk, reason=" ").text
    assert "errorlist" in rule(moderator, tournament).text
    rule(moderator, tournament, player=cheat.pk)
    assert "errorlist" in rule(moderator, tournament, player=cheat.pk).text
    entry = Action.objects.get()
    assert (entry.subject, entry.measure, entry.moderator) == (cheat, "disqualify", moderator)
    assert (tables.table_of(cheat.pk), told("disqualified")) == (None, {"Anna"})
    assert collect(cheat)["moderation"]["rulings"][0]["reason"] == entry.reason
    with pytest.raises(RefusedError):
        entries.enter(tournament, cheat)
    play_round(tournament, four, traveller)
    assert "Anna" not in stored_standings(tournament)
    winner = tournament.entrants.filter(place=1).first()
    rule(moderator, tournament, player=winner.user_id)
    assert fresh(winner).place is None
    assert tournament.entrants.filter(place=1).exists()


def test_a_moderator_calls_it_off_and_the_deal_in_play_is_finished(users, traveller, client):
    moderator = make_moderator()
    tournament, game = begun(users, traveller, deals=12)
    play_until(game, users, traveller, in_a_deal)
    rule(moderator, tournament, call_off="")
    direct()
    play_round(tournament, users, traveller)
    assert (tournament.tables.get().deals_played, len(told("off"))) == (1, 3)
    assert "Sarunāja" in client.get(url("page", tournament)).text
    assert "Sarunāja" in logged_in(moderator).get("/admin/moderation/action/").text
    assert not Entrant.objects.exclude(place=None).exists()


def test_a_tables_page_leads_only_entrants_to_a_private_tournament(four, traveller):
    tournament, game = begun(four[:3], traveller, public=False)
    way = reverse("tournaments:of_table", args=[game.code])
    assert way in logged_in(four[0]).get(game.get_absolute_url()).text
    assert logged_in(four[0]).get(way).url == tournament.get_absolute_url()
    assert logged_in(four[3]).get(way).status_code == 404
    assert tournament.code not in logged_in(four[3]).get(game.get_absolute_url(), follow=True).text


def test_a_private_tournaments_link_opens_its_sheets_but_no_cards(traveller, client):
    users = members(6)
    tournament, *_ = begun(users, traveller, public=False, rounds=1)
    play_round(tournament, users, traveller)
    links = re.findall(r'href="(/session/[^"]+)"', client.get(url("page", tournament)).text)
    (first, _, key), (second, _, _) = (link.partition("?") for link in links)
    sheet = client.get(links[0])
    assert 'id="session-sheet"' in sheet.text
    assert [line[-1] for line in sheet.context["lines"]] == [None]
    assert client.get(f"{first}record/?{key}").status_code == 404
    for closed in (first, f"{first}?key=ā", f"{second}?{key}"):
        assert 'id="session-sheet"' not in client.get(closed).text


def test_an_entrant_cannot_rule_even_as_a_moderator(users):
    moderator = make_moderator()
    tournament = announced([moderator, *users])
    assert tournament.name in logged_in(moderator).get("/admin/tournaments/tournament/").text
    assert rule(moderator, tournament, player=users[0].pk).status_code == 403
    assert rule(make_user("Cits", is_staff=True), tournament, call_off="").status_code == 403
    assert not Action.objects.exists()


def test_a_series_keeps_riga_time_and_leaves_no_trace_without_entrants(no_series, traveller):
    traveller.move_to(datetime(2027, 3, 27, 12, tzinfo=UTC))
    operator = make_user("Saimnieks", is_staff=True)
    operator.user_permissions.set(Permission.objects.filter(codename__endswith="_series"))
    terms = form(time="20:00", active="on")
    logged_in(operator).post(reverse("admin:tournaments_series_add"), terms)
    series.announce_next()
    first = Tournament.objects.get()
    assert first.starts_at == datetime(2027, 3, 27, 18, tzinfo=UTC)
    begin_round(first, traveller)
    series.announce_next()
    assert Tournament.objects.get().starts_at == datetime(2027, 3, 28, 17, tzinfo=UTC)
    change = reverse("admin:tournaments_series_change", args=[Series.objects.get().pk])
    logged_in(operator).post(change, terms | {"weekday": 4})
    assert Tournament.objects.get().starts_at == datetime(2027, 4, 2, 17, tzinfo=UTC)


def test_a_visitors_page_asks_for_news(users, client):
    tournament = announced(users[:1])
    stamp = client.get(url("page", tournament)).context["stamp"]
    assert client.get(url("news", tournament), {"stamp": stamp}).status_code == 204
    entries.enter(tournament, users[1])
    assert "Jānis" in client.get(url("news", tournament), {"stamp": stamp}).text
