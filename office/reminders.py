"""Tells moderators, once a day, of cases and appeals that have waited too long."""

from datetime import timedelta

from allauth.account.models import EmailAddress
from django.urls import reverse
from django.utils import timezone

from accounts import mail
from accounts.models import User
from moderation import access
from notifications.sending import notify, withdraw
from office import letters
from office.models import Chore

KIND = "cases_overdue"
A_DAY = timedelta(days=1)


def remind_moderators() -> None:
    for moderator in filter(access.may_decide, User.objects.filter(is_staff=True, is_active=True)):
        waiting = access.visible_cases(moderator).filter(closed_at=None)
        if not (count := waiting.filter(opened_at__lte=timezone.now() - A_DAY).count()):
            withdraw(KIND, "", [moderator.pk])
        elif Chore.claim(f"remind {moderator.pk}", A_DAY):
            withdraw(KIND, "", [moderator.pk])
            notify([moderator.pk], KIND, "", reverse("admin:index"), rings=False)
            confirmed = EmailAddress.objects.filter(user=moderator, verified=True).first()
            if confirmed and mail.is_set_up():
                letters.send(confirmed.email, KIND, count=count)
