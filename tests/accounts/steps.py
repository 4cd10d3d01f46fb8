"""What a visitor does on the account pages."""

import time
from base64 import b32decode

from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.twofactor import totp
from django.contrib.auth import get_user
from django.urls import reverse

from tests.support.tables import PASSWORD


def sign_up(client, nick, password=PASSWORD, email=""):
    fields = {"username": nick, "password1": password, "password2": password, "email": email}
    return client.post(reverse("account_signup"), fields)


def log_in(client, nick, password=PASSWORD):
    return client.post(reverse("account_login"), {"login": nick, "password": password})


def logged_in_nick(client):
    return get_user(client).username


def errors(response):
    return " ".join(text for texts in response.context["form"].errors.values() for text in texts)


def add_app(user):
    """Returns its secret."""
    TOTP.activate(user, secret := generate_totp_secret())
    return secret


def code(secret, later=0):
    """What an authenticator app shows, by another library than the site's."""
    app = totp.TOTP(b32decode(secret), 6, hashes.SHA1(), 30)
    return app.generate(time.time() + later).decode()
