import re

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from accounts.models import User
from tests.accounts.steps import errors, log_in, logged_in_nick, sign_up
from tests.support.tables import PASSWORD

pytestmark = pytest.mark.django_db

NEW_PASSWORD = {"password1": "pīķa-kalps-14", "password2": "pīķa-kalps-14"}
# allauth's and Django's own wording.
FORMAL = re.compile(
    r"\bjūs|\bjums|lietotājvārd|lūdzu|\w+iet\b(?<!ieiet)(?<!iziet)(?<!pāriet)", re.I
)


def link_in(mail):
    return re.search(r"http://\S+", mail.body)[0]


def test_signing_up_needs_no_email_and_leads_to_the_lobby(client, mailoutbox):
    assert sign_up(client, "Anna").url == reverse("lobby:index")
    assert logged_in_nick(client) == "Anna"
    assert not mailoutbox


@pytest.mark.parametrize("password", ["īsa", "password"])
def test_a_weak_password_is_refused_and_the_nick_stays_in_the_form(client, password):
    response = sign_up(client, "Anna", password)
    assert list(response.context["form"].errors) == ["password1"]
    assert 'value="Anna"' in response.text


def test_login_returns_to_the_page_that_asked_for_it(client):
    sign_up(Client(), "Anna")
    page = client.get(reverse("account_email"), follow=True)
    assert f'name="next" value="{reverse("account_email")}"' in page.text
    fields = {"login": "Anna", "password": PASSWORD, "next": reverse("account_email")}
    assert client.post(reverse("account_login"), fields).url == reverse("account_email")


def test_a_forgotten_password_is_reset_by_email(client, mailoutbox):
    sign_up(owner := Client(), "Anna", email="anna@example.com")
    owner.post(link_in(mailoutbox[-1]))
    client.post(reverse("account_reset_password"), {"email": "Anna@example.com"})
    mail = mailoutbox[-1]
    assert mail.subject == "Zole: Paroles atjaunošana"
    assert "nikam Anna" in mail.body

    client.post(client.get(link_in(mail)).url, NEW_PASSWORD)
    assert errors(log_in(client, "Anna")) == "Nepareizs niks vai parole."
    log_in(client, "Anna", NEW_PASSWORD["password1"])
    assert logged_in_nick(client) == "Anna"
    assert "jau izmantota" in Client().get(link_in(mail), follow=True).text


def test_a_reset_does_not_tell_who_has_an_account(client, mailoutbox):
    response = client.post(reverse("account_reset_password"), {"email": "nobody@example.com"})
    assert response.url == reverse("account_reset_password_done")
    assert not mailoutbox


def test_changing_the_password_takes_the_old_one(client):
    sign_up(client, "Anna")
    url = reverse("account_change_password")
    assert "Pašreizējā parole nav pareiza" in errors(
        client.post(url, {"oldpassword": "x", **NEW_PASSWORD})
    )
    client.post(url, {"oldpassword": PASSWORD, **NEW_PASSWORD})
    assert User.objects.get().check_password(NEW_PASSWORD["password1"])


def test_an_email_is_added_changed_and_removed(client, mailoutbox):
    sign_up(client, "Anna")
    url = reverse("account_email")
    for address in ("old@example.com", "new@example.com"):
        client.post(url, {"email": address, "action_add": "", "password": PASSWORD})
        assert User.objects.get().email != address
        assert address in client.get(link_in(mailoutbox[-1])).text
        client.post(link_in(mailoutbox[-1]))
        assert User.objects.get().email == address
    assert User.objects.get().emailaddress_set.count() == 1
    for fields in ({}, {"password": "guess"}):
        client.post(url, {"email": "other@example.com", "action_add": "", **fields})
        client.post(url, {"email": "New@example.com", "action_remove": "", **fields})
        assert [each.email for each in User.objects.get().emailaddress_set.all()] == [address]
    client.post(url, {"email": "new@example.com", "action_remove": "", "password": PASSWORD})
    assert User.objects.get().email == ""


def test_pages_and_mail_say_tu_and_niks(client, mailoutbox):
    visitor = ["login", "signup", "inactive", "reset_password", "reset_password_done"]
    texts = [client.get(reverse(f"account_{name}")).text for name in visitor]
    mistakes = {"username": "", "password1": "a", "password2": "b", "email": "x"}
    texts.append(client.post(reverse("account_signup"), mistakes).text)
    sign_up(client, "Anna", email="anna@example.com")
    member = ["email", "change_password", "logout", "reauthenticate"]
    texts += [client.get(reverse(f"account_{name}")).text for name in member]
    client.post(link_in(mailoutbox[-1]))
    client.post(reverse("account_reset_password"), {"email": "anna@example.com"})
    texts += [mail.body for mail in mailoutbox]
    assert len(mailoutbox) == 2
    assert all("Zole" in text for text in texts)
    assert FORMAL.findall(strip_tags(" ".join(texts))) == []


def test_guessing_a_password_is_stopped_in_every_spelling_of_the_nick(client):
    sign_up(Client(), "Anna")
    for nick in ["Anna", "\N{CYRILLIC CAPITAL LETTER A}nna"] * 5:
        assert "Nepareizs" in errors(log_in(client, nick, "guess"))
    assert "Pārāk daudz" in errors(log_in(client, "ANNA"))


@pytest.mark.slow
def test_a_club_signs_up_from_one_address_but_a_flood_gets_the_sites_429_page():
    statuses = [sign_up(Client(), f"Anna{number}x").status_code for number in range(120)]
    assert set(statuses) == {302}
    refusal = sign_up(Client(), "Baiba")
    assert refusal.status_code == 429
    assert "Ne tik strauji" in refusal.text


def test_whoever_owns_a_mistyped_address_cannot_take_the_account_but_can_use_the_address(
    client, mailoutbox
):
    sign_up(Client(), "Anna", email="liga@example.com")
    annas_link = link_in(mailoutbox.pop())
    assert client.post(annas_link).url.startswith("/accounts/login/")
    client.post(reverse("account_reset_password"), {"email": "liga@example.com"})
    assert not mailoutbox

    cache.clear()
    sign_up(client, "Līga", email="liga@example.com")
    assert "citam kontam" in client.post(annas_link, follow=True).text
    client.post(link_in(mailoutbox.pop()))
    client.post(reverse("account_reset_password"), {"email": "liga@example.com"})
    (letter,) = mailoutbox
    assert "nikam Līga" in letter.body


def test_the_shortest_password_is_named_in_good_latvian(client):
    assert "vismaz 8 zīmēm" in errors(sign_up(client, "Anna", "īsa"))
