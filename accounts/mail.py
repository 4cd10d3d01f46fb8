"""Whether letters reach people."""

from django.conf import settings
from django.http import HttpRequest

# smtplib's own errors are OSErrors. An address that it cannot encode is a ValueError.
FAULTS = (OSError, ValueError)


def is_set_up() -> bool:
    """Otherwise letters go to the server's output, where only the operator reads them."""
    return settings.EMAIL_BACKEND != "django.core.mail.backends.console.EmailBackend"


def note_failure(request: HttpRequest) -> None:
    request.META["zole.letter_failed"] = True


def has_failed(request: HttpRequest) -> bool:
    return "zole.letter_failed" in request.META
