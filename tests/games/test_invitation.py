"""A table's link, opened by someone with no account, and the guest that they become."""

import re
import time
from datetime import timedelta

import pytest
import time_machine
from django.test import Client
from django.utils import timezone

from accounts import guests
from accounts.models import Promotion, User
from games import tables
from games.flow.commands import KeepSeats
from games.flow.state import Unrated
from games.models import Seat, Session
from games.tables import absence, housekeeping
from lobby.hours import shape_of
from moderation.casework import actions
from moderation.terms import Measure, Offence
from ratings.ledger import former_guests
from ratings.models import Result, RoleRecord
from tests.accounts.steps import log_in, sign_up
from tests.ratings.steps import set_ratings
from tests.support.tables import (
    click,
    deal_again,
    logged_in,
    moves_of,
    pinned_deal,
    play,
    seated,
)

DEAL = pinned_deal("maza zole conceded")


@pytest.fixture
def table(users):
    return seated(users[:2], DEAL, private=True, rated=False)


def come_as(client, table, name="Pēteris"):
    return client.post(f"/lobby/guest/{table.code}/", {"name": name}, follow=True)


def with_a_guest(client, table, users):
    come_as(client, table)
    players = [*users[:2], User.objects.get(is_guest=True)]
    for user in players:
        click(table, user, "ready")
    play(table, players, moves_of(DEAL))
    return players


def test_the_link_says_who_invites_and_to_what(client, table):
    response = client.get(table.get_absolute_url())
    assert 'property="og:title" content="Anna aicina uzspēlēt zoli' in response.text
    for told in ("Anna, Jānis", "mazo zoli", "30&nbsp;s", "galds ir privāts"):
        assert told in response.text
    assert "noindex" in response["X-Robots-Tag"]
    assert not User.objects.filter(is_guest=True).exists()


def test_a_full_private_table_looks_like_a_wrong_code(client, table, users):
    tables.sit_down(table.pk, users[2])
    full, wrong = (client.get(f"/table/{code}/") for code in (table.code, "ZZZZZZ"))
    assert "Anna" not in full.text
    assert "nav brīvu vietu" in full.text
    assert "nav brīvu vietu" in wrong.text


def test_a_visitor_cannot_guess_codes_for_long(client, table):
    for number in range(200):
        tables.join_codes.find_table(f"X{number}", None, "127.0.0.1")
    assert client.get(table.get_absolute_url()).status_code == 429


def test_a_guest_takes_no_nick_and_needs_none_that_is_free(client, table):
    assert come_as(client, table, "  Anna ").request["PATH_INFO"] == table.get_absolute_url()
    state = tables.load(table.pk)
    assert re.fullmatch(r"Anna#\d\d", state.seats[2].name)
    assert state.ratings.unrated is Unrated.GUEST


@pytest.mark.parametrize(
    ("name", "cause"), [("pederasts", "pieklājīg"), ("admin", "rezervēts"), ("<b>", "burtus")]
)
def test_a_bad_name_is_refused_and_kept_in_the_form(client, table, name, cause):
    assert cause in come_as(client, table, name).text
    assert not User.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize("options", [{}, {"private": True, "rated": True}])
def test_other_tables_need_an_account(client, users, options):
    table = seated(users[:1], **options)
    assert 'id="sign-up"' in come_as(client, table).text
    assert not User.objects.filter(is_guest=True).exists()


@pytest.mark.parametrize("options", [{}, {"private": True, "rated": False}])
def test_nobody_is_sent_to_sign_up_for_a_seat_that_is_kept_for_another(client, users, options):
    table = seated(users[:2], **options)
    tables.act(table.pk, KeepSeats(users[0].pk, (users[2].pk,)))
    page = client.get(table.get_absolute_url()).text
    assert "rezervētas citiem" in page
    assert 'id="sign-up"' not in page
    assert f"/accounts/login/?next={table.get_absolute_url()}" in page


def test_the_link_promises_no_rating_to_players_who_are_too_far_apart(client, users):
    set_ratings(users, 2100, 1500, 1500)
    table = seated(users[:1])
    click(table, users[0], "add_computers", level="basic")
    assert "Reitinga spēle." in client.get(table.get_absolute_url()).text
    for seat in (1, 2):
        click(table, users[0], "send_away", seat=seat)
    tables.sit_down(table.pk, users[1])
    assert "Reitinga spēle." not in client.get(table.get_absolute_url()).text


def test_a_guest_who_remembers_their_account_frees_the_seat_for_it(client, table, users):
    come_as(client, table)
    log_in(client, users[2].username)
    client.post(f"/lobby/join/{table.code}/")
    assert [who.name for who in tables.load(table.pk).seats] == [user.username for user in users]


@pytest.mark.django_db(transaction=True)
def test_a_guest_who_signs_up_before_the_first_deal_keeps_the_seat(client, table):
    come_as(client, table)
    sign_up(client, "Pēteris")
    assert tables.load(table.pk).seats[2].name == "Pēteris"


def test_a_guest_who_plays_the_computer_gives_a_name_and_moves(client, table):
    client.post("/play/")
    assert 'id="join-as-guest"' in client.get(table.get_absolute_url()).text
    come_as(client, table)
    guest = User.objects.get(is_guest=True)
    assert (guests.typed_name(guest), tables.table_of(guest.pk)) == ("Pēteris", table)


@pytest.mark.parametrize("as_guest", [False, True])
def test_logging_out_is_no_way_round_a_ban(client, table, users, as_guest):
    come_as(client, table) if as_guest else log_in(client, users[2].username)
    culprit = User.objects.get(is_guest=True) if as_guest else users[2]
    ban = actions.Decision(culprit.pk, Measure.BAN, Offence.OTHER, "x", timedelta(days=1))
    actions.decide(ban, actions.OPERATOR)
    tables.unseat(culprit.pk)
    client.post("/accounts/logout/")
    assert "Cita konta sods" in come_as(client, table).text
    assert Seat.objects.count() == 2
    come_as(Client(), table)
    assert Seat.objects.count() == 3


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("moment", ["in mid-deal", "left in mid-deal", "afterwards"])
def test_signing_up_keeps_the_seat_the_deals_and_the_results(client, table, users, moment):
    players = with_a_guest(client, table, users)
    guest, moves = players[2], moves_of(DEAL)
    deal_again(table, players, DEAL)
    play(table, players, moves[:-1])
    if moment == "left in mid-deal":
        click(table, guest, "quit")
    if moment != "afterwards":
        sign_up(client, "Pēteris")
        assert tables.load(table.pk).seats[2].name == "Pēteris"
        assert (tables.table_of(guest.pk) == table) == (moment == "in mid-deal")
    total = play(table, players, moves[-1:]).tally.final_totals[2]
    tables.unseat(users[0].pk)
    if moment == "afterwards":
        assert 'value="Pēteris"' in client.get("/accounts/signup/").text
        sign_up(client, "Pēteris")
    result = Result.objects.get(user__username="Pēteris", user=guest, ended_at__isnull=False)
    assert (result.points, result.deals, result.unrated) == (total, 2, Unrated.GUEST)
    assert sum(RoleRecord.objects.filter(user=guest).values_list("points", flat=True)) == total
    assert f"/session/{result.session_id}/" in client.get("/players/Pēteris/").text


def test_a_sign_up_that_was_cut_short_is_finished_once(client, table, users):
    guest = with_a_guest(client, table, users)[2]
    User.objects.filter(pk=guest.pk).update(muted_until=timezone.now() + timedelta(days=1))
    # In a test's transaction nothing commits, so nothing follows the sign-up.
    sign_up(client, "Pēteris")
    assert not Result.objects.filter(user=guest).exists()
    with time_machine.travel(time.time() + 61):
        guests.resume_promotions()
    guest.refresh_from_db()
    former_guests.catch_up(guest)
    assert (RoleRecord.objects.get(user=guest).deals, Promotion.objects.count()) == (1, 0)
    assert guest.is_muted


def test_an_old_guest_is_forgotten_and_the_others_keep_their_history(client, table, users):
    guest = with_a_guest(client, table, users)[2]
    click(table, guest, "leave")
    with time_machine.travel(timezone.now() + housekeeping.GUESTS_KEPT + timedelta(days=1)):
        housekeeping.purge()
    page = logged_in(users[0]).get(f"/session/{Session.objects.get().pk}/").text
    assert (f"Anonīms {guest.pk}" in page, "Pēteris" in page) == (True, False)


def test_the_hosts_seat_is_kept_while_they_send_the_link(users):
    seated(users[:1]), seated(users[1:2])
    logged_in(users[0]).post("/lobby/sharing/")
    for seconds, kept in ((200, [users[0].pk]), (215, [])):
        with time_machine.travel(time.time() + seconds):
            absence.unseat_the_absent()
        assert list(Seat.objects.values_list("user", flat=True)) == kept


def test_a_visitor_sees_the_lobby_but_no_private_table(client, table, users):
    public = seated(users[2:])
    for headers in ({}, {"HX-Request": "true"}):
        page = client.get("/lobby/", headers=headers).text
        assert f"/accounts/signup/?next=/table/{public.code}/" in page
        assert table.code not in page


def test_usual_hours_need_enough_games_and_may_run_over_midnight():
    assert shape_of([20] * 29) is None
    hours = shape_of([23] * 10 + [0] * 20 + [1] * 5 + [12])
    assert (hours.peak_from, hours.peak_until) == (23, 2)
    assert [hours.bars[hour] for hour in (23, 0, 12, 13)] == [5, 10, 1, 0]
