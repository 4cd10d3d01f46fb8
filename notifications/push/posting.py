"""Posts one push to its browser's push service. It blocks, and uses no database."""

import json
import logging
from http import HTTPStatus
from urllib.parse import urlsplit

import requests
from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation

from notifications.models import Delivery
from notifications.push import keys, policy
from notifications.push.outbox import Fate, Outcome

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 10
# How long the service keeps a push for a phone that is off. That someone waits is soon untrue.
LONGEST_KEPT, WAITING_KEPT = 24 * 3600, 300
# A push holds 4,096 bytes. This leaves room for the rest, even if every character takes six.
LONGEST_TEXT = 500
# Not 401 or 403, which a service also answers for a fault of the sender's, and then to everyone.
_GONE = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def post(delivery: Delivery, contact: str = "") -> Outcome:
    # Loaded late: it brings in an HTTP stack that most processes never need.
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    browser = delivery.subscription
    if not policy.is_push_service(browser.endpoint, settings.PUSH_HOSTS):
        return Outcome(Fate.GONE)
    try:
        with requests.Session() as session:
            # A redirect could lead off the list of push services.
            session.max_redirects = 0
            webpush(
                {
                    "endpoint": browser.endpoint,
                    "keys": {"p256dh": browser.p256dh, "auth": browser.auth},
                },
                _message(delivery),
                vapid_private_key=Vapid(keys.private_key()),
                vapid_claims={"sub": _sender(contact)},
                ttl=_seconds_kept(delivery),
                headers={"Urgency": "high"},
                timeout=TIMEOUT_SECONDS,
                requests_session=session,
            )
    except WebPushException as error:
        if error.response is not None:
            return _outcome(error.response)
        logger.warning("A push could not be put together")
    except requests.RequestException as error:
        # Not the error's text, which holds the browser's secret address.
        logger.warning("A push service could not be reached: %s", type(error).__name__)
        return Outcome(Fate.TRY_AGAIN)
    return Outcome(Fate.DONE)


def _outcome(answer: requests.Response) -> Outcome:
    status = answer.status_code
    if status in _GONE:
        return Outcome(Fate.GONE)
    logger.warning("The push service %s answered %d", urlsplit(answer.url).hostname, status)
    if status == HTTPStatus.TOO_MANY_REQUESTS or status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        asked = answer.headers.get("Retry-After", "")
        return Outcome(Fate.TRY_AGAIN, policy.pause_asked(asked, timezone.now()))
    return Outcome(Fate.DONE)


def _message(delivery: Delivery) -> bytes:
    told = delivery.notification
    with translation.override(delivery.subscription.language):
        url = reverse("notifications:follow", args=[told.pk])
        text = told.text
    if len(text) > LONGEST_TEXT:
        text = text[:LONGEST_TEXT] + "…"
    message = {"text": text, "url": url, "tag": f"{told.kind} {told.key}"}
    return json.dumps(message, ensure_ascii=False).encode()


def _seconds_kept(delivery: Delivery) -> int:
    told = delivery.notification
    longest = WAITING_KEPT if policy.topic_of(told.kind) == policy.Topic.WAITING else LONGEST_KEPT
    return max(0, min(int((told.expires_at - timezone.now()).total_seconds()), longest))


def _sender(contact: str) -> str:
    """Push services want to know whose pushes these are. The library takes no port here."""
    if contact:
        return f"mailto:{contact}"
    host = urlsplit(settings.PUBLIC_URL or "").hostname
    return f"https://{host}" if host else "mailto:operator@localhost"
