"""Whether an account may take a seat, by what only the database knows."""

from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts.models import User
from games.flow.commands import Refusal, RefusedError
from games.models import Seat
from realtime import broadcast


def admit(table_id: int, user_id: int, *, drawn: bool = False) -> None:
    """Inside the transaction that seats them. Raises RefusedError.

    Those who were `drawn` together meet even if they ignore each other.
    """
    # Locked, so that a ban given at this very moment either sees the seat or is seen here.
    user = User.objects.lock(user_id)
    if user.is_banned or not user.is_active:
        raise RefusedError(Refusal.BANNED)
    others = User.objects.filter(seat__table=table_id)
    if not drawn and others.filter(Q(ignored=user_id) | Q(ignored_by=user_id)).exists():
        raise RefusedError(Refusal.IGNORED)
    try:
        with transaction.atomic():
            Seat.objects.create(user_id=user_id, table_id=table_id)
    except IntegrityError:
        raise RefusedError(Refusal.ALREADY_SEATED) from None
    broadcast.publish(broadcast.user_group(user_id), {"type": "seat.taken"})
