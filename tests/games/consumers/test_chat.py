"""Chat, spectators and private tables."""

import pytest
from django.contrib.auth.models import AnonymousUser, Permission

from games.access import visible_deals
from games.models import ChatLine, Seat
from tests.support.sockets import play_through
from tests.support.tables import click, logged_in, make_user, moves_of, pinned_deal, play, seated

DEAL = pinned_deal("maza zole ends at the declarer's first trick")
PASSED = pinned_deal("a win takes one common pule")


@pytest.fixture
def stranger(db):
    return make_user("Svešais")


def test_chat_stays_text_and_is_there_after_a_reload(users, watch):
    table = seated(users, DEAL)
    anna, janis = watch(table, users[0]), watch(table, users[1])
    anna.say('<img src=x onerror="alert(1)"> {{ 7 }}\u202e\x00 labi')
    for reader in (janis, watch(table, users[2])):
        reader.sees("chat-log", 'Anna <img src=x onerror="alert(1)"> {{ 7 }} labi')
        assert "<img" not in reader.html("chat-log")


def test_chat_has_a_length_and_a_rate(users, watch):
    anna = watch(seated(users, DEAL), users[0])
    anna.say("ā" * 301)
    anna.sees("socket-notice", "300 zīmes")
    for _ in range(6):
        anna.say("ā" * 300)
    anna.sees("socket-notice", "piecas ziņas")
    assert ChatLine.objects.filter(news="").count() == 5


def test_spectators_write_only_between_deals(users, stranger, watch):
    table = seated(users, DEAL)
    sockets = [watch(table, user) for user in (*users, stranger)]
    sockets[3].say("liec dāmu")
    sockets[3].sees("socket-notice", "starp partijām")
    play_through(sockets, moves_of(DEAL))
    sockets[3].say("skaisti")
    sockets[0].sees("chat-log", "Svešais skaisti")
    assert "liec dāmu" not in sockets[0].text("chat-log")


def test_a_private_table_is_unlisted_and_joined_by_its_code(users):
    table = seated(users[:1], private=True)
    client = logged_in(users[1])
    assert table.code not in client.get("/lobby/").text
    for typed in (
        f" {table.code[:3]}-{table.code[3:]} ".lower(),
        f"https://zole.example{table.get_absolute_url()}",
    ):
        page = client.get("/lobby/code/", {"code": typed}, follow=True)
        assert f"/lobby/join/{table.code}/" in page.text
    client.post(f"/lobby/join/{table.code}/")
    assert Seat.objects.count() == 2


def test_a_private_table_has_no_spectators(users, stranger, watch, open_socket):
    table = seated(users, DEAL, private=True, start=False)
    anna, invited = watch(table, users[0]), watch(table, stranger)
    anna.say("tikai savējiem")
    anna.sees("chat-log", "tikai savējiem")
    for user in users:
        click(table, user, "ready")
    for socket in (invited, open_socket(f"/ws/table/{table.code}/", stranger)):
        socket.until(lambda socket=socket: "data-redirect" in socket.html("socket-notice"))
        assert "savējiem" not in "".join(socket.frames)
    client = logged_in(stranger)
    assert "privāts galds" in client.get(table.get_absolute_url(), follow=True).text
    for fragment in ("sheet", "previous"):
        assert client.get(f"/table/{table.code}/{fragment}/").status_code == 404


def test_guessing_codes_is_limited_even_for_a_right_guess(users, stranger):
    table = seated(users[:1], private=True)
    client = logged_in(stranger)
    for guess in range(20):
        assert "tādu kodu nav" in client.get(f"/table/AAAA{guess:02}/", follow=True).text
    assert "nepareizu galda kodu" in client.get(table.get_absolute_url(), follow=True).text
    client.post(f"/lobby/join/{table.code}/")
    assert Seat.objects.count() == 1
    assert logged_in(users[1]).get(table.get_absolute_url()).status_code == 200


def test_ignoring_hides_chat_and_keeps_two_apart(users, stranger, watch):
    table = seated(users[:2])
    users[0].ignored.add(users[1], stranger)
    anna, janis = watch(table, users[0]), watch(table, users[1])
    janis.say("nedzirdams")
    janis.sees("chat-log", "nedzirdams")
    anna.say("klusums")
    anna.sees("chat-log", "klusums")
    assert "nedzirdams" not in anna.text("chat-log")
    assert (
        "nevari spēlēt kopā"
        in logged_in(stranger).post(f"/lobby/join/{table.code}/", follow=True).text
    )


@pytest.mark.parametrize("private", [False, True])
def test_who_sees_a_deals_cards_and_when(users, stranger, private):
    moderator = make_user("Tiesnesis")
    moderator.user_permissions.add(Permission.objects.get(codename="view_dealrecord"))

    def seen():
        return [
            visible_deals(who).count() for who in (users[0], moderator, stranger, AnonymousUser())
        ]

    table = seated(users, PASSED, private=private)
    assert seen() == [0, 0, 0, 0]
    play(table, users, moves_of(PASSED))
    assert seen() == [0, 0, 0, 0]
    click(table, users[0], "leave")
    assert seen() == ([1, 1, 0, 0] if private else [1, 1, 1, 1])


def test_someone_who_left_a_private_table_can_sit_down_again(users):
    table = seated(users, PASSED, private=True)
    play(table, users, moves_of(PASSED))
    click(table, users[1], "leave")
    client = logged_in(users[1])
    assert f"/lobby/join/{table.code}/" in client.get(table.get_absolute_url()).text
    page = client.post(f"/lobby/join/{table.code}/", follow=True).text
    assert "data-greets" in page
    assert Seat.objects.count() == 3
