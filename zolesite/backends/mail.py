import logging
from collections.abc import Sequence

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

logger = logging.getLogger(__name__)


class LogFailuresEmailBackend(EmailBackend):
    """A letter that cannot be sent is logged, and the sign-up that caused it goes on."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            return super().send_messages(email_messages)
        except OSError as error:
            logger.error("EMAIL_URL: could not send a letter: %r", error)
            return 0
