"""Whether letters reach people."""

import re

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import User

# smtplib's own errors are OSErrors. An address that it cannot encode is a ValueError.
FAULTS = (OSError, ValueError)
_SENT = "zole.letter_sent"


def is_set_up() -> bool:
    return settings.EMAIL_BACKEND != "django.core.mail.backends.dummy.EmailBackend"


def note(request: HttpRequest, *, sent: bool) -> None:
    request.META[_SENT] = sent


def was_tried(request: HttpRequest) -> bool:
    return _SENT in request.META


def has_failed(request: HttpRequest) -> bool:
    return request.META.get(_SENT) is False


def without_addresses(error: Exception) -> str:
    """For the log. Not its repr, which for an encoding error holds the letter."""
    return re.sub(r"[^\s@'<]*@[^\s'>]*", "(address)", str(error))


def reset_path(user: User) -> str:
    """Where the user can choose a new password, once."""
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)
