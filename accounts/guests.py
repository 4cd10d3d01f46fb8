"""Guests: accounts made in one click, with no password, that live as long as their session."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, transaction
from django.dispatch import Signal
from django.http import HttpRequest
from django.utils import timezone

from accounts.limits import Limit, allow, client_address
from accounts.models import Promotion, User
from accounts.nicks import GUEST_PREFIX

GUESTS_PER_ADDRESS = Limit("guests", count=120, seconds=3600)
# No nick can hold it, so a guest's name neither takes a nick nor passes for one.
NUMBER_SIGN = "#"
LONGEST_NUMBER = 14
RESUMED_AFTER = timedelta(minutes=1)

# user. Sent outside any transaction, and again if the process was killed meanwhile.
guest_signed_up = Signal()


class TooManyGuestsError(Exception):
    """This address has made more guests than people would."""


def log_in_as_guest(request: HttpRequest, name: str = "") -> User:
    if not allow(GUESTS_PER_ADDRESS, client_address(request)):
        raise TooManyGuestsError
    guest = User(is_guest=True)
    guest.set_unusable_password()
    _save_with_free_name(guest, name)
    login(request, guest, backend=settings.AUTHENTICATION_BACKENDS[0])
    return guest


def give_name(guest: User, name: str) -> None:
    _save_with_free_name(guest, name, update_fields=["username"])


def typed_name(guest: User) -> str:
    return guest.username.rpartition(NUMBER_SIGN)[0]


def take_over(user: User, guest_id: int) -> None:
    """Have a new member's account saved over the guest's, whose seat, games and sanctions it keeps.

    Inside the transaction that saves it.
    """
    guest = User.objects.lock(guest_id)
    if guest.is_guest and guest.is_active:
        user.pk, user._state.adding = guest.pk, False
        user.banned_until, user.muted_until = guest.banned_until, guest.muted_until
        Promotion.objects.create(user=guest)
        transaction.on_commit(lambda: _announce(user), robust=True)


def resume_promotions() -> None:
    for promotion in Promotion.objects.filter(at__lt=timezone.now() - RESUMED_AFTER):
        _announce(promotion.user)


def _announce(user: User) -> None:
    guest_signed_up.send(User, user=user)
    Promotion.objects.filter(user=user).delete()


def _save_with_free_name(guest: User, name: str, update_fields: list[str] | None = None) -> None:
    for candidate in _numbered(name):
        guest.username = candidate
        with suppress(IntegrityError), transaction.atomic():
            guest.save(update_fields=update_fields)
            return
    raise TooManyGuestsError


def _numbered(name: str) -> Iterator[str]:
    """Longer numbers are tried as the short ones run out."""
    stem, shortest = (name + NUMBER_SIGN, 2) if name else (GUEST_PREFIX, 4)
    for length in range(shortest, LONGEST_NUMBER + 1):
        lowest = 10 ** (length - 1)
        yield f"{stem}{lowest + secrets.randbelow(9 * lowest)}"
