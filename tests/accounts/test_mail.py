"""What the account pages do and say when a letter is not sent."""

import pytest
from django.core.management import CommandError

from accounts.models import Owner
from tests.accounts.steps import log_in, logged_in_nick, sign_up
from tests.support.commands import command
from zolesite import settings as shipped

pytestmark = pytest.mark.django_db

AGAIN = {"email": "anna@example.com", "action_send": ""}


@pytest.fixture
def no_mail(db, settings):
    settings.EMAIL_BACKEND = shipped.EMAIL_BACKEND
    Owner.objects.create(name="Zoles biedrība", email="saimnieks@example.com")


def test_with_no_mail_there_is_no_reset_by_mail_and_the_page_says_what_to_do(
    client, no_mail, capfd, caplog
):
    sign_up(client, "Anna", email="anna@example.com")
    assert "Nosūtījām" not in client.get("/lobby/").text
    assert "action_send" not in client.get("/accounts/email/").text
    client.logout()
    page = client.post("/accounts/password/reset/", {"email": "anna@example.com"}, follow=True).text
    assert "vēstules nesūta" in page
    assert "mailto:saimnieks@example.com" in page
    assert "/accounts/" not in "".join([*capfd.readouterr(), caplog.text])


def test_the_operators_link_sets_a_password_once(client, users, no_mail):
    link = command("reset_link", "anna").split()[-1]
    client.post(client.get(link).url, {"password1": "jauna parole", "password2": "jauna parole"})
    log_in(client, "Anna", "jauna parole")
    assert logged_in_nick(client) == "Anna"
    assert "jau izmantota" in client.get(link, follow=True).text
    with pytest.raises(CommandError, match="No member"):
        command("reset_link", "Neviens")


def test_a_failed_letter_can_be_sent_again_at_once_and_a_sent_one_says_why_not(client, mailoutbox):
    def refuse(*args):
        raise OSError

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("django.core.mail.backends.locmem.EmailBackend.send_messages", refuse)
        sign_up(client, "Anna", email="anna@example.com")
        client.get("/lobby/")
        assert "neizdevās nosūtīt" in client.post("/accounts/email/", AGAIN, follow=True).text
    assert "Nosūtījām" in client.post("/accounts/email/", AGAIN, follow=True).text
    assert "pēc 3 minūtēm" in client.post("/accounts/email/", AGAIN, follow=True).text
    assert len(mailoutbox) == 1
