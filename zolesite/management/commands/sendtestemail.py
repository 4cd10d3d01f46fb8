from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.management.commands import sendtestemail


class Command(sendtestemail.Command):
    """Django's own, but a letter that is not sent is a failure."""

    def handle(self, *args: Any, **options: Any) -> None:
        if settings.EMAIL_BACKEND != "zolesite.backends.mail.LogFailuresEmailBackend":
            raise CommandError("EMAIL_URL is not set, so letters only go to the server's output")
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        try:
            super().handle(*args, **options)
        except OSError as error:
            raise CommandError(f"EMAIL_URL: could not send a letter: {error}") from None
