"""Whether an account may take a seat, by what only the database knows."""

from collections.abc import Collection

from django.db import IntegrityError, transaction
from django.db.models import Q

from accounts.models import User
from games.flow.commands import Refusal, RefusedError
from games.models import Seat
from realtime import broadcast


def admit(table_id: int, user_ids: Collection[int], *, drawn: bool = False) -> None:
    """Inside the transaction that seats them. Raises RefusedError.

    Those who were `drawn` together meet even if they ignore each other.
    """
    # Locked, so that a ban given at this very moment either sees the seat or is seen here.
    users = User.objects.select_for_update(no_key=True).filter(pk__in=user_ids).order_by("pk")
    if any(user.is_banned or not user.is_active for user in users):
        raise RefusedError(Refusal.BANNED)
    if not drawn:
        kept_apart = Q(ignored__in=user_ids) | Q(ignored_by__in=user_ids)
        if User.objects.filter(kept_apart, seat__table=table_id).exists():
            raise RefusedError(Refusal.IGNORED)
    try:
        with transaction.atomic():
            Seat.objects.bulk_create(Seat(user_id=pk, table_id=table_id) for pk in user_ids)
    except IntegrityError:
        raise RefusedError(Refusal.ALREADY_SEATED) from None
    for user_id in user_ids:
        broadcast.publish(broadcast.user_group(user_id), {"type": "seat.taken"})
