"""Guests: accounts made in one click, with no password, that live as long as their session."""

import secrets

from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.http import HttpRequest

from accounts.limits import Limit, allow, client_address
from accounts.models import User
from accounts.nicks import GUEST_PREFIX

GUESTS_PER_ADDRESS = Limit("guests", count=120, seconds=3600)
# Longer numbers are tried as the short ones run out.
NUMBER_LENGTHS = range(4, 15)


class TooManyGuestsError(Exception):
    """This address has made more guests than people would."""


def log_in_as_guest(request: HttpRequest) -> User:
    if not allow(GUESTS_PER_ADDRESS, client_address(request)):
        raise TooManyGuestsError
    guest = _create_guest()
    login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return guest


def _create_guest() -> User:
    for length in NUMBER_LENGTHS:
        lowest = 10 ** (length - 1)
        nick = f"{GUEST_PREFIX}{lowest + secrets.randbelow(9 * lowest)}"
        try:
            with transaction.atomic():
                return User.objects.create_user(nick, is_guest=True)
        except IntegrityError:
            continue
    raise TooManyGuestsError
