import time
from datetime import timedelta

import time_machine

from accounts.own_data import collect, delete_account
from notifications.models import Notification
from notifications.sending import notify, withdraw
from tests.support.tables import PASSWORD, logged_in, seated, session_key, set_deadline
from tests.support.visitors import Visitor

TEXT = "Tavs galds ir pilns"


def tell(user, key=1, **options):
    notify([user.pk], "table_full", key, "/rules/", **options)


def test_one_thing_is_told_once_in_the_readers_language_until_it_is_read(users):
    client = logged_in(users[0])
    for key in (1, 1, 2):
        tell(users[0], key)
    assert 'bell-count">2<' in client.get("/rules/").text
    assert TEXT not in logged_in(users[1]).get("/notifications/").text
    client.cookies["django_language"] = "en"
    assert client.get("/notifications/").text.count("Your table has filled") == 2
    assert "bell-count" not in client.get("/rules/").text


def test_only_its_owner_can_follow_it(users):
    tell(users[0])
    path = f"/notifications/{Notification.objects.get().pk}/"
    assert logged_in(users[1]).get(path).url == "/notifications/"
    assert logged_in(users[0]).get(path).url == "/rules/"
    assert Notification.objects.get().is_read


def test_what_has_expired_or_was_withdrawn_is_gone_and_can_be_told_again(users):
    tell(users[0], lasts=timedelta(minutes=1))
    with time_machine.travel(time.time() + 61):
        assert TEXT not in logged_in(users[0]).get("/notifications/").text
        tell(users[0])
        assert Notification.objects.unread().count() == 1
    withdraw("table_full", 1)
    assert not Notification.objects.exists()


def test_it_is_in_the_download_and_goes_with_its_owner_or_its_sender(users):
    tell(users[0], sender_id=users[1].pk)
    tell(users[1])
    assert TEXT in collect(users[0])["notifications"][0]["text"]
    delete_account(users[1].pk)
    assert not Notification.objects.exists()


def test_a_table_that_fills_rings_for_those_who_have_not_answered(users, open_socket):
    elsewhere = open_socket("/ws/site/", users[0])
    elsewhere.sees("bell", "Paziņojumi")
    set_deadline(seated(users, start=False), time.time())
    elsewhere.sees("alert", TEXT)
    assert elsewhere.text("bell") == "Paziņojumi 1"


def test_an_open_pages_bell_stops_counting_a_deleted_sender(users, server, open_socket):
    tell(users[0], sender_id=users[1].pk)
    socket = open_socket("/ws/site/", users[0])
    socket.until(lambda: "bell-count" in socket.html("bell"))
    sender = Visitor(server.url)
    sender.cookies["sessionid"] = session_key(users[1])
    sender.submit("/accounts/delete/", password=PASSWORD)
    socket.until(lambda: "bell-count" not in socket.html("bell"))
