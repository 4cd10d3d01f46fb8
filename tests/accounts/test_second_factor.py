"""Authenticator apps, and the list of logins."""

import re

import pytest
from allauth.mfa.models import Authenticator
from allauth.usersessions.models import UserSession
from django.core.management import CommandError
from django.test import Client

from accounts import logins
from accounts.models import User
from accounts.own_data import collect, delete_account
from tests.accounts.steps import add_app, code, errors, log_in, logged_in_nick
from tests.support.commands import command
from tests.support.tables import PASSWORD, logged_in, make_user

pytestmark = pytest.mark.django_db(transaction=True)

ASK, ACTIVATE = "/accounts/2fa/authenticate/", "/accounts/2fa/totp/activate/"
FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"


@pytest.fixture
def anna():
    return make_user("Anna")


def activate(client):
    """Returns the app's secret."""
    secret = client.get(ACTIVATE).context["form"].secret
    assert secret in client.get(ACTIVATE).text
    assert client.post(ACTIVATE, {"code": code(secret)}).url == "/accounts/2fa/recovery-codes/"
    return secret


def test_a_password_alone_no_longer_logs_in_and_a_code_serves_once(anna, client):
    secret = add_app(anna)
    assert log_in(client, "Anna").url == ASK
    assert not logged_in_nick(client)
    assert client.post(ASK, {}).status_code == 302
    assert "kods" in errors(client.post(ASK, {"code": code(secret, later=300)}))
    typed = code(secret)
    client.post(ASK, {"code": f"{typed[:3]} {typed[3:]}"})
    assert logged_in_nick(client) == "Anna"
    log_in(onlooker := Client(), "Anna")
    onlooker.post(ASK, {"code": typed})
    assert not logged_in_nick(onlooker)


def test_guessing_codes_is_stopped(anna, client):
    secret = add_app(anna)
    log_in(client, "Anna")
    for guess in range(10):
        client.post(ASK, {"code": f"0{guess}"})
    assert "Pārāk daudz" in errors(client.post(ASK, {"code": code(secret)}))


def test_adding_an_app_needs_the_password_ends_other_logins_and_gives_codes(anna, client):
    log_in(client, "Anna"), log_in(other := Client(), "Anna")
    asked = client.get(ACTIVATE).url
    assert asked.startswith("/accounts/reauthenticate/")
    client.post(asked, {"password": PASSWORD})
    activate(client)
    assert (logged_in_nick(client), logged_in_nick(other)) == ("Anna", "")
    spare = re.findall(r"<li>(\d{8})</li>", client.get("/accounts/2fa/recovery-codes/").text)
    assert len(spare) == 10
    for expected in ("Anna", ""):
        log_in(phoneless := Client(), "Anna")
        phoneless.post(ASK, {"code": spare[0]})
        assert logged_in_nick(phoneless) == expected


def test_someone_with_no_password_can_add_an_app():
    activate(logged_in(User.objects.create_user("Līga")))


@pytest.mark.parametrize(
    "page",
    ["recovery-codes/", "recovery-codes/download/", "recovery-codes/generate/", "totp/deactivate/"],
)
def test_a_login_that_never_gave_a_code_cannot_read_or_remove_the_factor(anna, page):
    old = logged_in(anna)
    add_app(anna)
    old.post("/accounts/reauthenticate/", {"password": PASSWORD})
    for send in (old.get, old.post):
        assert send(f"/accounts/2fa/{page}").url.startswith("/accounts/2fa/reauthenticate/")
    assert Authenticator.objects.count() == 1


def test_the_operator_rescues_someone_who_lost_their_phone(anna, client):
    secret, phone = add_app(anna), Client()
    log_in(phone, "Anna"), phone.post(ASK, {"code": code(secret)})
    assert "without a code" in command("reset_second_factor", "anna")
    log_in(client, "Anna")
    assert (logged_in_nick(client), logged_in_nick(phone)) == ("Anna", "")
    with pytest.raises(CommandError, match="has no authenticator app"):
        command("reset_second_factor", "Anna")


def test_logins_are_listed_with_no_address_and_the_others_can_be_ended(anna, client):
    from_before_the_list, stranger = logged_in(anna), logged_in(make_user("Cits"))
    logins.tidy_list()
    log_in(phone := Client(headers={"User-Agent": FIREFOX}, REMOTE_ADDR="127.0.0.77"), "Anna")
    log_in(client, "Anna")
    assert "Firefox, Android" in client.get("/accounts/sessions/").text
    assert not re.search("127|Mozilla", str(list(UserSession.objects.values("ip", "user_agent"))))
    assert len(collect(anna)["account"]["logins"]) == 3
    client.post("/accounts/sessions/")
    browsers = (client, phone, from_before_the_list, stranger)
    assert list(map(logged_in_nick, browsers)) == ["Anna", "", "", "Cits"]
    client.post("/accounts/logout/")
    assert not UserSession.objects.filter(user=anna)


def test_the_download_has_no_secret_and_a_deleted_account_keeps_nothing(anna, client):
    log_in(client, "Anna")
    secret = add_app(anna)
    assert collect(anna)["account"]["has_authenticator_app"]
    assert secret not in str(collect(anna))
    delete_account(anna.pk)
    assert (Authenticator.objects.count(), UserSession.objects.count()) == (0, 0)
