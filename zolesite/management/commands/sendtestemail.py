from typing import Any

from django.core.management import CommandError
from django.core.management.commands import sendtestemail

from accounts import mail


class Command(sendtestemail.Command):
    """Django's own, but a letter that is not sent is a failure."""

    def handle(self, *args: Any, **options: Any) -> None:
        if not mail.is_set_up():
            raise CommandError("EMAIL_URL is not set, so the site sends no letters")
        try:
            super().handle(*args, **options)
        except mail.FAULTS as error:
            raise CommandError(f"EMAIL_URL: could not send a letter: {error}") from None
