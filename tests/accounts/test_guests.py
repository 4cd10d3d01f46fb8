import re

import pytest
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.core.exceptions import PermissionDenied
from django.urls import reverse

from accounts import guests
from accounts.http import player
from accounts.limits import Limit
from accounts.models import User
from tests.accounts.steps import log_in, logged_in_nick, sign_up
from tests.support.tables import PASSWORD

pytestmark = pytest.mark.django_db


@pytest.fixture
def visit(rf):
    def request_from(address="192.0.2.1"):
        request = rf.post("/", REMOTE_ADDR=address)
        request.session, request.user = SessionStore(), AnonymousUser()
        return request

    return request_from


@pytest.fixture
def guest(client, visit):
    user = guests.log_in_as_guest(visit())
    client.force_login(user)
    return user


def test_a_guest_is_logged_in_with_no_password(visit):
    request = visit()
    with pytest.raises(PermissionDenied):
        player(request)
    guest = guests.log_in_as_guest(request)
    assert player(request) == guest
    assert re.fullmatch(r"Viesis\d{4}", guest.username)
    assert guest.is_guest
    assert not guest.has_usable_password()


def test_a_taken_number_gives_way_to_a_longer_one(visit, monkeypatch):
    monkeypatch.setattr(guests.secrets, "randbelow", lambda _: 7)
    nicks = [guests.log_in_as_guest(visit()).username for _ in range(2)]
    assert nicks == ["Viesis1007", "Viesis10007"]


def test_guests_are_limited_by_address(visit, monkeypatch):
    monkeypatch.setattr(guests, "GUESTS_PER_ADDRESS", Limit("guests", 1, 3600))
    guests.log_in_as_guest(visit())
    with pytest.raises(guests.TooManyGuestsError):
        guests.log_in_as_guest(visit())
    guests.log_in_as_guest(visit("192.0.2.2"))
    assert User.objects.count() == 2


@pytest.mark.parametrize("page", ["account_signup", "account_login"])
def test_a_guest_opens_the_way_in_and_stays_logged_in(client, guest, page):
    assert client.get(reverse(page)).status_code == 200
    assert logged_in_nick(client) == guest.username


def test_a_guest_signs_up(client, guest):
    sign_up(client, "Anna")
    assert logged_in_nick(client) == "Anna"
    assert not User.objects.get(username="Anna").is_guest


def test_a_guest_logs_in(client, guest):
    User.objects.create_user("Anna", password=PASSWORD)
    log_in(client, "Anna")
    assert logged_in_nick(client) == "Anna"


def test_a_guest_logs_out(client, guest):
    client.post(reverse("account_logout"))
    assert logged_in_nick(client) == ""


@pytest.mark.parametrize("page", ["set_password", "change_password", "email"])
def test_a_guest_gets_no_password_and_no_email(client, guest, page):
    fields = {"password1": PASSWORD, "password2": PASSWORD, "email": "a@example.com"}
    response = client.post(reverse(f"account_{page}"), {**fields, "action_add": ""})
    assert response.url.startswith(reverse("account_login"))
    guest.refresh_from_db()
    assert not guest.has_usable_password()
    assert not guest.emailaddress_set.exists()


def test_a_guest_is_warned_that_logging_out_is_for_good(client, guest):
    url = reverse("account_logout")
    assert f'action="{url}"' not in client.get("/lobby/").text
    assert "Iziet uz visiem laikiem" in client.get(url).text
