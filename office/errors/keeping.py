"""Stores caught errors by kind, and mails the owner of new ones."""

from collections import Counter
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from accounts import mail
from accounts.models import Owner
from office import letters
from office.errors.catching import Caught
from office.models import Chore, Error

KEPT = timedelta(days=30)
MAILED_AT_MOST_EVERY = timedelta(hours=1)
KINDS_IN_A_LETTER = 20


@transaction.atomic
def store(errors: Counter[Caught]) -> None:
    for caught in sorted(errors, key=lambda each: each.fingerprint):
        row, _ = Error.objects.get_or_create(caught._asdict(), fingerprint=caught.fingerprint)
        more = F("count") + errors[caught]
        Error.objects.filter(pk=row.pk).update(count=more, last_at=timezone.now())


def mail_the_owner() -> None:
    news = list(Error.objects.filter(count__gt=F("mailed_count"))[:KINDS_IN_A_LETTER])
    if not (news and mail.is_set_up() and (address := Owner.contact())):
        return
    is_our_turn = Chore.claim("mail errors", MAILED_AT_MOST_EVERY)
    if is_our_turn and letters.send(address, "errors", errors=news):
        for error in news:
            Error.objects.filter(pk=error.pk).update(mailed_count=error.count)


def forget_old() -> None:
    for error in Error.objects.filter(last_at__lt=timezone.now() - KEPT):
        error.delete()
