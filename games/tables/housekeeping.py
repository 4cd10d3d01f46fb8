"""Deletes what nobody will look at again."""

from datetime import timedelta

from django.contrib.sessions.models import Session as Login
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.flow.state import Stage
from games.models import ChatLine, Table

GUESTS_KEPT = timedelta(days=14)
CHAT_KEPT = timedelta(days=90)
UNUSED_TABLES_KEPT = timedelta(days=1)
# Small batches, as tables wait while the database thread deletes.
GUESTS_AT_ONCE = 5
ROWS_AT_ONCE = 500


def purge() -> bool:
    """Delete one batch of each kind, and say whether more is left."""
    now = timezone.now()
    old_guests = User.objects.filter(is_guest=True, date_joined__lt=now - GUESTS_KEPT, seat=None)
    guests = list(old_guests[:GUESTS_AT_ONCE])
    more_is_left = len(guests) == GUESTS_AT_ONCE
    for guest in guests:
        with transaction.atomic():
            # Guests play only with computers, so no one else's history goes with them.
            Table.objects.filter(sessions__participants__user=guest).delete()
            guest.delete()
    for rows in (
        ChatLine.objects.filter(at__lt=now - CHAT_KEPT),
        Login.objects.filter(expire_date__lt=now),
        Table.objects.filter(
            stage=Stage.CLOSED,
            sessions=None,
            created_at__range=(now - CHAT_KEPT, now - UNUSED_TABLES_KEPT),
        ),
    ):
        if doomed := list(rows.values_list("pk", flat=True)[:ROWS_AT_ONCE]):
            rows.model._default_manager.filter(pk__in=doomed).delete()
            more_is_left |= len(doomed) == ROWS_AT_ONCE
    return more_is_left
