"""Ties a browser's subscription to its login."""

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import translation

from accounts.http import player
from accounts.models import User
from notifications.models import PushChoices, Subscription

IN_SESSION = "push_subscription"
MOST_BROWSERS = 10


def of_this_browser(request: HttpRequest) -> QuerySet[Subscription]:
    return Subscription.objects.filter(pk=request.session.get(IN_SESSION, 0))


@transaction.atomic
def subscribe(request: HttpRequest, endpoint: str, p256dh: str, auth: str, zone: str) -> None:
    """It takes the place of whatever this browser had, for this account or another."""
    choices, _ = PushChoices.objects.get_or_create({"zone": zone}, user=player(request))
    of_this_browser(request).delete()
    Subscription.objects.filter(endpoint=endpoint).delete()
    surplus = choices.subscriptions.order_by("-pk").values_list("pk", flat=True)[
        MOST_BROWSERS - 1 :
    ]
    Subscription.objects.filter(pk__in=list(surplus)).delete()
    request.session[IN_SESSION] = choices.subscriptions.create(
        endpoint=endpoint,
        p256dh=p256dh,
        auth=auth,
        language=translation.get_language(),
        session_key=request.session.session_key or "",
    ).pk


def unsubscribe(request: HttpRequest) -> None:
    of_this_browser(request).delete()
    request.session.pop(IN_SESSION, None)


def is_wanted(request: HttpRequest) -> bool:
    """Also after the push service has said that the subscription is gone."""
    return IN_SESSION in request.session


def keep_only_this_browser(request: HttpRequest, user: User) -> None:
    """A new password ends the other logins, and gives this one a new key."""
    kept = of_this_browser(request)
    Subscription.objects.filter(choices=user.pk).exclude(pk__in=kept).delete()
    kept.update(session_key=request.session.session_key or "")
