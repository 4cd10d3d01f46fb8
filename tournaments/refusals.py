from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User

NEW_TOURNAMENTS = Limit("new-tournaments", count=5, seconds=24 * 3600)


class RefusedError(Exception):
    """Nothing has changed. Its message is for the person who tried."""


class MovedOnError(RefusedError):
    """The page that asked for it is out of date."""

    def __init__(self) -> None:
        super().__init__(_("The tournament has moved on, so that click changed nothing."))


def why_not_organise(user: User) -> str | None:
    if user.is_guest:
        return _("Sign up to hold a tournament.")
    if user.is_banned or user.is_muted:
        return _("You cannot hold a tournament while you are banned from play or from the chat.")
    return None


def count_new_tournament(user: User) -> None:
    """Raises RefusedError."""
    if reason := why_not_organise(user):
        raise RefusedError(reason)
    if not allow(NEW_TOURNAMENTS, user.pk):
        raise RefusedError(_("You can create five tournaments a day. Try again tomorrow."))
