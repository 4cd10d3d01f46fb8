"""An account that was read earlier is never written back whole."""

import pytest
from allauth.account.models import EmailAddress

from accounts import mail
from accounts.models import FOREVER, User
from accounts.own_data import delete_account, resume_deletions
from tests.support.tables import PASSWORD, logged_in

NEW = {"oldpassword": PASSWORD, "password1": "cita parole 61", "password2": "cita parole 61"}


@pytest.fixture(params=["change", "reset"])
def change_password_during(request, client, users, monkeypatch):
    """`meanwhile` happens while the new password is being hashed."""

    def change(meanwhile):
        browser, url, hash_it = logged_in(users[0]), "/accounts/password/change/", User.set_password
        if request.param == "reset":
            users[0].refresh_from_db()
            browser, url = client, client.get(mail.reset_path(users[0])).url
        monkeypatch.setattr(User, "set_password", lambda *args: (meanwhile(), hash_it(*args)))
        assert browser.post(url, NEW).status_code == 302
        return User.objects.get(pk=users[0].pk)

    return change


def test_a_ban_outlasts_a_password_change(users, change_password_during):
    anna = change_password_during(lambda: User.objects.update(banned_until=FOREVER))
    assert anna.is_banned
    assert anna.check_password(NEW["password1"])


def test_a_deletion_outlasts_a_password_change(users, change_password_during):
    anna = change_password_during(lambda: delete_account(users[0].pk))
    assert (anna.is_active, anna.has_usable_password()) == (False, False)
    assert anna.username == f"Anonīms {anna.pk}"


def test_an_address_confirmed_during_a_deletion_does_not_stay(users):
    address = EmailAddress.objects.create(user=users[0], email="anna@example.com")
    delete_account(users[0].pk)
    address.set_as_primary()
    resume_deletions()
    assert (User.objects.get(pk=users[0].pk).email, EmailAddress.objects.count()) == ("", 0)


def test_a_value_can_be_set_back_after_a_refresh(users):
    User.objects.update(muted_until=FOREVER)
    users[0].refresh_from_db()
    users[0].muted_until = None
    users[0].save()
    assert not User.objects.get(pk=users[0].pk).is_muted
