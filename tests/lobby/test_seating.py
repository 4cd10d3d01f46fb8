import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from accounts.models import User
from games import tables
from games.models import DealRecord, Seat, Table
from tests.support.tables import (
    click,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    seated,
)


def at_once(*requests):
    barrier = threading.Barrier(len(requests))

    def post(client, url, fields=None):
        barrier.wait()
        try:
            return client.post(url, fields, follow=True)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(post, *zip(*requests, strict=True)))


@pytest.mark.parametrize(
    ("boxes", "rules"),
    [
        ("", "P"),
        ("maza_zole", "PM"),
        ("galds", "G"),
        ("galds maza_zole", "GM"),
        ("serpa_zole", "ZM"),
        ("serpa_zole galds maza_zole", "ZM"),
    ],
)
def test_the_checkboxes_choose_the_rules(users, boxes, rules):
    response = logged_in(users[0]).post("/lobby/new/", dict.fromkeys(boxes.split(), "on"))
    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    options = tables.load(table.pk).options
    assert (options.rules, options.pace, options.private) == (rules, "normal", False)


def test_an_account_holds_one_seat(users):
    own, other = seated(users[:2]), seated(users[2:])
    client = logged_in(users[0])
    for url in ("/lobby/new/", "/lobby/quick/", "/play/", f"/lobby/join/{other.code}/"):
        response = client.post(url, follow=True)
        assert response.request["PATH_INFO"] == own.get_absolute_url()
        assert "Tev jau ir vieta" in response.text
    assert (Table.objects.count(), Seat.objects.count()) == (2, 3)


@pytest.mark.django_db(transaction=True)
def test_of_two_who_click_the_last_seat_together_one_gets_it(users):
    url = f"/lobby/join/{seated(users[:2]).code}/"
    pages = at_once((logged_in(users[2]), url), (logged_in(make_user("Pēteris")), url))
    assert sorted("visas vietas jau ir aizņemtas" in page.text for page in pages) == [False, True]
    assert Seat.objects.count() == 3


@pytest.mark.django_db(transaction=True)
def test_two_tabs_cannot_take_two_seats(users):
    first, second = seated(users[:1]), seated(users[1:2])
    at_once(*((logged_in(users[2]), f"/lobby/join/{table.code}/") for table in (first, second)))
    assert sorted(len(tables.load(table.pk).people) for table in (first, second)) == [1, 2]


def test_a_quick_game_takes_the_fullest_public_table_or_opens_one(users):
    others = [make_user(nick) for nick in ("Pēteris", "Marta", "Kārlis", "Ieva", "Uldis")]
    seated(others[:2], private=True)
    logged_in(others[2]).post("/lobby/quick/")
    opened = tables.table_of(others[2].pk)
    assert not opened.private
    pair = seated(users[:2])
    assert logged_in(others[3]).post("/lobby/quick/").url == pair.get_absolute_url()
    assert logged_in(others[4]).post("/lobby/quick/").url == opened.get_absolute_url()


def test_one_click_seats_a_visitor_as_a_guest_with_two_computers(db, client):
    response = client.post("/play/")
    table = Table.objects.get()
    assert response.url == table.get_absolute_url()
    assert User.objects.get().is_guest
    assert [seat.computer for seat in tables.load(table.pk).seats] == ["", "basic", "basic"]


def test_guests_play_only_with_computers(users):
    table, guest = seated(users[:1]), logged_in(make_user("Viesis1234", is_guest=True))
    for url in ("/lobby/new/", "/lobby/quick/", f"/lobby/join/{table.code}/"):
        assert guest.post(url).url == "/lobby/"
    assert Seat.objects.count() == 1


def test_opening_tables_is_limited(users):
    client = logged_in(users[0])
    for _ in range(30):
        client.post("/lobby/new/")
        click(tables.table_of(users[0].pk), users[0], "leave")
    assert "pārāk daudz galdu" in client.post("/lobby/new/", follow=True).text
    assert Table.objects.count() == 30


def test_a_seated_player_sees_a_way_back_from_any_page(users):
    table = seated(users[:1])
    assert table.get_absolute_url() in logged_in(users[0]).get("/rules/").text
    assert table.get_absolute_url() not in logged_in(users[1]).get("/rules/").text


def test_a_quick_game_does_not_lead_back_to_the_table_just_left(users):
    deal = pinned_deal("maza zole conceded")
    table = seated(users, deal)
    play(table, users, moves_of(deal))
    click(table, users[0], "leave")
    assert logged_in(users[0]).post("/lobby/quick/").url != table.get_absolute_url()


@pytest.mark.parametrize("asked", [True, False])
def test_a_member_gets_a_coach_who_begins_with_the_goal_only_by_asking(users, asked):
    client = logged_in(users[0])
    url = client.post("/play/", {"level": "easy", "coached": asked}).url
    click(Table.objects.get(), users[0], "ready")
    assert ("Mērķis ir savākt vērtīgās kārtis" in client.get(url).text) == asked


@pytest.mark.parametrize("seat", [0, 2])
def test_a_deal_is_played_again_with_the_same_cards_against_computers(users, seat):
    deal = pinned_deal("maza zole ends at the declarer's first trick")
    play(seated(users, deal), users, moves_of(deal))
    url, visitor = f"/play/again/{DealRecord.objects.get().pk}/", make_user("Pēteris")
    client = logged_in(visitor)
    assert url in client.get(url.replace("play/again", "deal")).text
    # The second time they are still seated with the first time's computer players.
    for _ in range(2):
        client.post(url, {"seat": seat, "level": "strong", "warned": "on"})
    state = click(tables.table_of(visitor.pk), visitor, "ready")
    assert Table.objects.count() == 3
    assert state.deal == deal.as_dealt
    assert state.seat_of(visitor.pk) == seat
    assert {occupant.computer for occupant in state.seats} == {"", "strong"}
    assert state.ratings.unrated


@pytest.mark.parametrize(("private", "moves"), [(True, None), (False, -1)])
def test_secret_cards_cannot_be_played_again(users, client, private, moves):
    deal = pinned_deal("maza zole conceded")
    play(seated(users, deal, private=private), users, moves_of(deal)[:moves])
    assert client.post(f"/play/again/{DealRecord.objects.get().pk}/").status_code == 404
