"""What a visitor does on the account pages."""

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
