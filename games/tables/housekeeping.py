"""Deletes what nobody will look at again."""

from datetime import timedelta

from django.contrib.sessions.models import Session as Login
from django.db import transaction
from django.db.models import ProtectedError
from django.utils import timezone

from accounts.models import User
from accounts.own_data import delete_account
from games.flow.state import Stage
from games.models import ChatLine, Participant, Seat, Table

GUESTS_KEPT = timedelta(days=14)
CHAT_KEPT = timedelta(days=90)
UNUSED_TABLES_KEPT = timedelta(days=1)
# Small batches, as tables wait while the database thread deletes.
GUESTS_AT_ONCE = 5
ROWS_AT_ONCE = 500


def purge() -> bool:
    """Delete one batch of each kind, and say whether more is left."""
    now = timezone.now()
    in_play = Participant.objects.filter(session__ended_at=None, user__isnull=False).values("user")
    old_guests = User.objects.filter(
        is_guest=True, is_active=True, date_joined__lt=now - GUESTS_KEPT, seat=None
    ).exclude(pk__in=in_play)
    guests = list(old_guests[:GUESTS_AT_ONCE])
    more_is_left = len(guests) == GUESTS_AT_ONCE
    for guest in guests:
        _purge_guest(guest)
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


def _purge_guest(guest: User) -> None:
    """One who played with people stays in their history, as a deleted account does."""
    played_at = Table.objects.filter(sessions__participants__user=guest)
    company = Participant.objects.filter(session__table__in=played_at, user__isnull=False)
    if company.exclude(user=guest).exists() or Seat.objects.filter(table__in=played_at).exists():
        delete_account(guest.pk)
        return
    try:
        with transaction.atomic():
            played_at.delete()
            guest.delete()
    except ProtectedError:
        # A higher app has them in others' history.
        delete_account(guest.pk)
