"""Letters to those who run the site, in the site's own language."""

import logging
from typing import Any

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import translation

from accounts import mail

logger = logging.getLogger(__name__)


def send(address: str, name: str, **context: Any) -> bool:
    """The first line of templates/office/letters/NAME.txt is the subject."""
    with translation.override(settings.LANGUAGE_CODE):
        text = render_to_string(
            f"office/letters/{name}.txt", {"site": settings.PUBLIC_URL, **context}
        )
    subject, _, body = text.strip().partition("\n")
    try:
        send_mail(f"Zole: {subject}", body.strip(), None, [address])
    except mail.FAULTS as error:
        logger.error("EMAIL_URL: could not send a letter: %s", mail.without_addresses(error))
        return False
    return True
