from datetime import timedelta

import pytest
import time_machine
from django.contrib.sessions.models import Session
from django.utils import timezone
from django.utils.http import http_date
from py_vapid import Vapid

from accounts.own_data import collect, delete_account
from moderation.casework import actions
from moderation.terms import Measure, Offence
from notifications.models import Delivery, Notification, PushChoices, Subscription
from notifications.push import keys, outbox, policy, posting
from notifications.sending import notify
from tests.support.push_service import PushService
from tests.support.servers import Server, eventually
from tests.support.tables import PASSWORD, logged_in


@pytest.fixture
def service(tmp_path, settings, monkeypatch):
    with PushService(tmp_path) as service:
        settings.PUSH_HOSTS = [service.host]
        monkeypatch.setenv("REQUESTS_CA_BUNDLE", service.certificate)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield service


@pytest.fixture
def now():
    with time_machine.travel(timezone.localtime().replace(hour=12), tick=False) as traveller:
        yield traveller


@pytest.fixture
def phone(users, service):
    client = logged_in(users[0])
    client.post("/notifications/subscribe/", service.subscription())
    return client


def tell(user, kind="table_full", key=1):
    notify([user.pk], kind, key, "/rules/")


def send_due(now, after=policy.HEAD_START):
    now.shift(after)
    for delivery in outbox.claim_due():
        outbox.settle(delivery, posting.post(delivery))


def test_a_server_pushes_it_signed_and_encrypted(transactional_db, phone, users, service):
    phone.post("/notifications/choose/", {"topics": ["table"]})
    for user in users:
        tell(user)
    with Server(PUSH_HOSTS=[service.host]):
        eventually(lambda: not Delivery.objects.exists())
    [(path, headers, message)] = service.received
    assert (path, message["text"]) == ("/phone", "Tavs galds ir pilns, un spēle sākas.")
    assert phone.get(message["url"]).url == "/rules/"
    assert Vapid.verify(headers["Authorization"])
    assert headers["Authorization"].endswith(f"k={keys.public_key()}")


def test_only_chosen_kinds_are_pushed_and_not_in_quiet_hours(now, phone, users):
    tell(users[0], "waiting")
    assert outbox.listeners(policy.Topic.WAITING) == set()
    choices = {"topics": ["waiting"], "quiet_from": 22, "quiet_until": 7}
    phone.post("/notifications/choose/", choices)
    tell(users[0], "table_full")
    for hour in (21, 22, 6, 7):
        now.move_to(timezone.localtime().replace(hour=hour))
        tell(users[0], "waiting", key=hour)
    assert sorted(Delivery.objects.values_list("notification__key", flat=True)) == ["21", "7"]


@pytest.mark.parametrize(("zone", "pushed"), [("America/Toronto", "5"), ("Nowhere/../x", "12")])
def test_quiet_hours_go_by_the_players_own_clock(now, phone, users, zone, pushed):
    choices = {"topics": ["waiting"], "quiet_from": 23, "quiet_until": 8, "zone": zone}
    phone.post("/notifications/choose/", choices)
    for hour in (5, 12):
        now.move_to(timezone.localtime().replace(hour=hour))
        tell(users[0], "waiting", key=hour)
    assert Delivery.objects.get().notification.key == pushed


def test_what_was_read_on_a_page_is_not_pushed(now, phone, users, service):
    tell(users[0])
    phone.get("/notifications/")
    send_due(now)
    assert (service.received, Delivery.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("status", "tries", "stays"),
    [(503, 4, True), (429, 4, True), (400, 1, True), (404, 1, False), (410, 1, False)],
)
def test_a_refusal_is_retried_or_ends_the_subscription(
    now, phone, users, service, status, tries, stays
):
    service.status = status
    tell(users[0])
    send_due(now)
    send_due(now, timedelta(seconds=5))
    assert len(service.received) == 1
    for _ in range(5):
        send_due(now, timedelta(minutes=10))
    assert (len(service.received), Subscription.objects.exists()) == (tries, stays)
    assert not Delivery.objects.exists()


def test_a_redirect_is_not_followed(now, phone, users, service):
    service.status = 307
    tell(users[0])
    send_due(now)
    assert [path for path, _, _ in service.received] == ["/phone"]


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://web.push.apple.com/x", True),
        ("https://push.example.org/x", True),
        ("http://fcm.googleapis.com/x", False),
        ("https://fcm.googleapis.com:8443/x", False),
        ("https://fcm.googleapis.com.example.com/x", False),
        ("https://fcm.googleapis.com@example.com/x", False),
        ("https://example.com/.push.apple.com/x", False),
        ("https://example.com\\.push.apple.com/x", False),
        ("https://fcm.googleapis.com/x\n", False),
    ],
)
def test_only_listed_push_services_count(endpoint, allowed):
    assert policy.is_push_service(endpoint, ["push.example.org"]) == allowed


def test_a_service_off_the_list_and_bad_keys_are_refused(now, phone, users, service, settings):
    bad = service.subscription("laptop") | {"p256dh": "AAAA"}
    assert "nav derīgas" in phone.post("/notifications/subscribe/", bad, follow=True).text
    settings.PUSH_HOSTS = []
    page = phone.post("/notifications/subscribe/", service.subscription("laptop"), follow=True)
    assert "nosūtīt nevaram" in page.text
    tell(users[0])
    send_due(now)
    assert (service.received, Subscription.objects.count()) == ([], 0)


def test_a_subscription_ends_with_its_login(now, phone, users, service):
    others = {name: logged_in(users[0]) for name in ("laptop", "tablet", "desktop")}
    for name, client in others.items():
        client.post("/notifications/subscribe/", service.subscription(name))
    others["laptop"].post("/accounts/logout/")
    assert Subscription.objects.count() == 3
    Session.objects.filter(pk=others["tablet"].session.session_key).delete()
    tell(users[0])
    send_due(now)
    new = {"oldpassword": PASSWORD, "password1": "cita parole 61", "password2": "cita parole 61"}
    phone.post("/accounts/password/change/", new)
    tell(users[0], key=2)
    send_due(now)
    assert sorted(path for path, _, _ in service.received) == ["/desktop", "/phone", "/phone"]


def test_it_is_in_the_download_and_goes_with_the_account(now, phone, users, service):
    tell(users[0])
    assert collect(users[0])["push_subscriptions"][0]["endpoint"].endswith("/phone")
    delete_account(users[0].pk)
    assert not any(kind.objects.exists() for kind in (PushChoices, Delivery, Notification))


def test_a_sanction_rings_without_its_reason_and_an_undoing_replaces_it(now, phone, users, service):
    mute = actions.Decision(
        users[0].pk, Measure.MUTE, Offence.SWEARING, "Rupji.", timedelta(days=1)
    )
    sanction = actions.decide(mute, actions.OPERATOR)
    send_due(now)
    [(_, _, message)] = service.received
    assert "Rupji" not in message["text"]
    assert "Rupji." in phone.get(message["url"], follow=True).text
    undoing = actions.undo(sanction, "Kļūda.", actions.OPERATOR)
    assert [each.key for each in users[0].notifications.all()] == [str(undoing.pk)]


@pytest.mark.parametrize("status", [401, 403])
def test_a_fault_that_may_be_ours_is_logged_and_unsubscribes_nobody(
    now, phone, users, service, caplog, status
):
    service.status = status
    tell(users[0])
    send_due(now)
    assert Subscription.objects.exists()
    assert f"127.0.0.1 answered {status}" in caplog.text
    assert "/phone" not in caplog.text


@pytest.mark.parametrize("as_date", [False, True])
def test_a_service_that_asks_for_a_pause_gets_it(now, phone, users, service, as_date):
    until = http_date(timezone.now().timestamp() + 1800)
    service.status, service.retry_after = 429, until if as_date else "1800"
    tell(users[0])
    send_due(now)
    send_due(now, timedelta(minutes=29))
    assert len(service.received) == 1
    send_due(now, timedelta(minutes=2))
    assert len(service.received) == 2


@pytest.mark.parametrize("sign", ["Ж", "🂡", "\x01", "а\u0301\u0301\u0301\u0301\u0301"])
def test_a_long_text_is_cut_to_fit_a_push(now, phone, users, service, monkeypatch, sign):
    monkeypatch.setattr(Notification, "text", sign * 3000)
    tell(users[0], key="k" * 60)
    send_due(now)
    assert service.received[0][2]["text"].startswith(sign * 50)
    assert service.sizes[0] <= 4096


@pytest.mark.parametrize("hours", [(22, ""), ("", 7), (22, 22)])
def test_quiet_hours_that_would_never_be_quiet_are_refused(phone, hours):
    choices = {"topics": ["waiting"], "quiet_from": hours[0], "quiet_until": hours[1]}
    page = phone.post("/notifications/choose/", choices, follow=True).text
    assert "sākumu un beigas" in page
    assert 'value="waiting" checked' in page
    assert PushChoices.objects.values_list("quiet_from", "quiet_until").get() == (23, 8)


def test_only_a_login_that_wants_pushes_may_renew_them(phone, users):
    Subscription.objects.all().delete()
    assert phone.get("/notifications/renewal/").json()["key"] == keys.public_key()
    phone.post("/notifications/unsubscribe/")
    for client in (phone, logged_in(users[0])):
        assert client.get("/notifications/renewal/").status_code == 204
