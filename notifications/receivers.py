from typing import Any

from allauth.account.signals import password_changed, password_reset, password_set
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from notifications.push import subscriptions


@receiver(user_logged_out)
def end_subscription(request: HttpRequest, **kwargs: Any) -> None:
    subscriptions.of_this_browser(request).delete()


@receiver([password_changed, password_set, password_reset])
def end_other_subscriptions(request: HttpRequest, user: User, **kwargs: Any) -> None:
    subscriptions.keep_only_this_browser(request, user)
