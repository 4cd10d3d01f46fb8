import time
from importlib import import_module

import pytest
import time_machine
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import FOREVER, User
from accounts.own_data import collect, delete_account
from games import tables
from games.models import Seat, Session
from lobby.company import friends, invitations
from lobby.company.friends import Relation
from lobby.models import Friendship, Preferences
from notifications.models import Notification
from tests.lobby.test_play_while_waiting import come_online
from tests.lobby.test_seating import at_once
from tests.support.tables import click, logged_in, make_user, play_case, seated


def tap(user, other, wish):
    return logged_in(user), f"/friends/{other.pk}/", {"wish": wish}


def ask(user, other, wish="ask"):
    client, *form = tap(user, other, wish)
    return client.post(*form, follow=True)


def befriend(user, *others):
    for other in others:
        friends.befriend(user, other)
        friends.befriend(other, user)
    Notification.objects.all().delete()


def invite(user, *guests):
    chosen = {"friend": [guest.pk for guest in guests]}
    return logged_in(user).post("/lobby/invite/", chosen, follow=True)


def told(user):
    return [each.text for each in user.notifications.order_by("pk")]


def ended_session(users, **options):
    table = play_case(users, "maza zole conceded", **options)
    for user in users:
        click(table, user, "leave")
    return Session.objects.get()


def test_a_request_is_accepted(users):
    anna, janis = users[:2]
    assert "Uzaicināt draugos" in logged_in(anna).get("/players/Jānis/").text
    ask(anna, janis), ask(anna, janis)
    assert told(janis) == ["Anna vēlas ar tevi draudzēties."]
    assert f"/friends/{anna.pk}/" in logged_in(janis).get("/friends/").text
    ask(janis, anna, "accept")
    assert (told(anna), told(janis)) == (["Tu un Jānis tagad esat draugi."], [])
    assert friends.relation(anna, janis) is friends.relation(janis, anna) is Relation.FRIENDS


def test_a_decline_is_silent_and_asking_again_is_limited(users):
    for _ in range(2):
        ask(users[0], users[1])
        ask(users[1], users[0], "decline")
    assert "jau aicināji divreiz" in ask(users[0], users[1]).text
    assert not Friendship.objects.exists()
    assert not Notification.objects.exists()


def test_requests_are_limited_by_the_day(users):
    for number in range(30):
        friends.befriend(users[0], User.objects.create_user(f"P{number}x"))
    assert "Mēģini vēlreiz rīt" in ask(users[0], users[1]).text


@pytest.mark.django_db(transaction=True)
def test_two_who_ask_each_other_at_once_are_friends(users):
    anna, janis = users[:2]
    at_once(tap(anna, janis, "ask"), tap(janis, anna, "ask"))
    assert list(Friendship.objects.values_list("accepted", flat=True)) == [True, True]


@pytest.mark.parametrize("asker", [{"is_guest": True}, {"banned_until": FOREVER}, {}])
def test_guests_the_banned_and_the_deleted_are_left_out(users, asker):
    User.objects.filter(pk=users[0].pk).update(**asker or {"is_guest": False})
    if not asker:
        delete_account(users[1].pk)
    ask(users[0], users[1]), ask(users[2], users[2])
    assert not Friendship.objects.exists()


def test_ignoring_ends_it_and_what_follows_looks_sent_but_never_arrives(users):
    anna, janis = users[:2]
    session = ended_session(users)
    befriend(anna, janis)
    invite(anna, janis)
    click(tables.table_of(anna.pk), anna, "leave")
    logged_in(janis).post(f"/fair-play/ignore/{anna.pk}/")
    assert (Friendship.objects.count(), told(anna), told(janis)) == (0, [], [])
    assert "Vēl nav atbildējuši" in ask(anna, janis).text
    logged_in(anna).post(f"/lobby/again/{session.pk}/")
    assert janis.pk in tables.state_at_own_table(anna.pk).invited(time.time())
    assert told(janis) == []
    assert "Anna" not in logged_in(janis).get("/friends/").text
    assert collect(janis)["friend_requests"] == []


def test_an_invitation_keeps_seats_for_a_while(four):
    anna, *guests, stranger = four
    befriend(anna, *guests)
    table = seated([anna])
    invite(anna, *guests)
    assert told(guests[0]) == ["Anna aicina tevi pie galda."]
    logged_in(guests[0]).post(f"/lobby/join/{table.code}/")
    invitations.withdraw_the_spent()
    assert [len(told(guest)) for guest in guests] == [0, 1]
    client = logged_in(stranger)
    assert f'id="join-{table.code}"' not in client.get("/lobby/").text
    client.post(f"/lobby/join/{table.code}/")
    assert tables.table_of(stranger.pk) is None
    with time_machine.travel(time.time() + 181):
        client.post(f"/lobby/join/{table.code}/")
    assert tables.table_of(stranger.pk) == table
    invitations.withdraw_the_spent()
    assert told(guests[1]) == []


def test_only_friends_who_allow_it_are_invited(users):
    befriend(users[0], users[1])
    logged_in(users[1]).post("/friends/choose/", {"inviters": "nobody"})
    assert "Izvēlies no 1 līdz 10" in invite(users[0], *users[1:]).text
    bad = logged_in(users[0]).post("/lobby/invite/", {"friend": ["x", "9" * 30]}, follow=True)
    assert "Izvēlies no 1 līdz 10" in bad.text
    assert not Seat.objects.exists()


def test_invitations_are_limited(users):
    befriend(users[0], users[1])
    rings = set()
    for _ in range(20):
        invite(users[0], users[1])
        rings |= set(Notification.objects.values_list("pk", flat=True))
        click(tables.table_of(users[0].pk), users[0], "leave")
    assert len(rings) == 5
    assert "pēc stundas" in invite(users[0], users[1]).text


@pytest.mark.parametrize("options", [{}, {"private": True, "rated": False}])
def test_one_tap_calls_the_same_players_on_the_same_terms(four, options):
    session = ended_session(four[:3], **options)
    logged_in(four[2]).post("/friends/choose/", {"inviters": "friends"})
    url, client = f"/lobby/again/{session.pk}/", logged_in(four[0])
    for page in ("/lobby/", f"/session/{session.pk}/"):
        assert url in client.get(page).text
        assert url not in logged_in(four[3]).get(page).text
    logged_in(four[3]).post(url)
    client.post(url)
    made = tables.state_at_own_table(four[0].pk).options
    assert (made.rules, made.private, made.rated) == (session.rules, True, not options)
    assert [len(told(user)) for user in four] == [0, 1, 0, 0]


def test_the_lobby_shows_where_friends_are_unless_they_hide(four):
    anna, public, private, hidden = four
    befriend(anna, *four[1:])
    seated([make_user("Marta")])
    codes = seated([public]).code, seated([private], private=True).code
    logged_in(hidden).post("/friends/choose/", {"inviters": "friends", "hides_online": "on"})
    come_online(*four)
    page = logged_in(anna).get("/lobby/").text
    assert (codes[0] in page, codes[1] in page, hidden.username in page) == (True, False, False)
    assert page.index(f"line-{codes[0]}") < page.index("Marta")
    assert logged_in(anna).get("/friends/").text.count('class="badge online"') == 0


def test_a_friend_who_comes_appears_without_a_reload(users, open_socket):
    befriend(users[0], users[1])
    lobby = open_socket("/ws/lobby/", users[0])
    open_socket("/ws/site/", users[1])
    lobby.sees("friends", "Jānis Uzaicināt")


@pytest.mark.parametrize("path", ["/lobby/", "/friends/"])
def test_more_friends_cost_no_more_queries(users, path):
    client, crowd, counts = logged_in(users[0]), [], []
    for size in (1, 8):
        crowd += [User.objects.create_user(f"P{size}x{number}") for number in range(size)]
        befriend(users[0], *crowd[-size:])
        seated(crowd[-1:])
        come_online(*crowd)
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            client.get(path)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_it_is_in_the_download_and_goes_with_the_account(users):
    befriend(users[0], users[1])
    ask(users[2], users[0])
    logged_in(users[0]).post("/friends/choose/", {"inviters": "friends"})
    data = collect(users[0])
    assert [data["friends"][0]["nick"], data["friend_requests"][0]["nick"]] == ["Jānis", "Ольга"]
    assert data["preferences"] == {"inviters": "friends", "hides_online": False}
    delete_account(users[0].pk)
    assert not Friendship.objects.exists()
    assert not Preferences.objects.exists()


@pytest.mark.parametrize("wish", ["accept", "decline", "take_back", "end", ""])
@pytest.mark.parametrize("standing", ["strangers", "sent", "received", "friends"])
def test_a_button_on_an_old_page_does_what_it_says_or_nothing(users, standing, wish):
    anna, janis = users[:2]
    if standing in ("sent", "friends"):
        ask(anna, janis)
    if standing in ("received", "friends"):
        ask(janis, anna)
    ask(anna, janis, wish)
    changes = {
        ("received", "accept"): "friends",
        ("received", "decline"): "strangers",
        ("sent", "take_back"): "strangers",
        ("friends", "end"): "strangers",
    }
    assert friends.relation(anna, janis) == changes.get((standing, wish), standing)


def test_a_button_that_came_too_late_says_so(users):
    assert "vairs nav" in ask(users[0], users[1], "accept").text
    befriend(users[0], users[1])
    assert "jau ir pieņemts" in ask(users[0], users[1], "take_back").text


@pytest.mark.django_db(transaction=True)
def test_accepting_and_taking_back_at_once_leaves_both_sides_or_neither(users):
    anna, janis = users[:2]
    for _ in range(10):
        Friendship.objects.all().delete()
        Friendship.objects.create(user=anna, friend=janis)
        at_once(tap(anna, janis, "take_back"), tap(janis, anna, "accept"))
        assert list(Friendship.objects.values_list("accepted", flat=True)) in ([], [True, True])


def test_the_upgrade_ends_only_one_sided_friendships(users):
    befriend(users[0], users[1])
    ask(users[1], users[2])
    kept = list(Friendship.objects.order_by("pk"))
    Friendship.objects.create(user=users[2], friend=users[0], accepted=True)
    import_module("lobby.migrations.0002_end_one_sided_friendships").end_one_sided(apps, None)
    assert list(Friendship.objects.order_by("pk")) == kept


def test_the_host_is_told_whom_the_invitation_went_to(users):
    befriend(*users)
    assert "Uzaicinājums ir nosūtīts: Jānis, Ольга." in invite(*users).text


@pytest.mark.parametrize("way", ["quick", "join"])
def test_leaving_a_private_table_for_another_asks_first(users, way):
    anna, janis, olga = users
    befriend(anna, janis)
    invite(anna, janis)
    own, public, client = tables.table_of(anna.pk), seated([olga]), logged_in(anna)
    url = "/lobby/quick/" if way == "quick" else f"/lobby/join/{public.code}/"
    assert "Vai slēgt tavu galdu?" in client.post(url).text
    assert (tables.table_of(anna.pk), len(told(janis))) == (own, 1)
    assert client.post(url, {"closes": "another table"}).status_code == 200
    assert client.post(url, {"closes": own.code}).url == public.get_absolute_url()
