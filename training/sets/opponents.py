"""The two opponents, who answer everyone alike."""

import hmac
from datetime import datetime, timedelta

from django.utils import timezone

from accounts.limits import Limit, allow
from games.bots import pool
from games.bots.decisions import choices_made
from games.bots.judgement import Choice, choice_of
from games.engine import Deal, seat_view
from realtime.long_work import release_connection
from training.models import SEPARATOR, Reply, SetDeal

# Only what is not stored counts. A deal takes about twelve.
THOUGHTS = Limit("daily-replies", count=240, seconds=300)
REPLIES_KEPT = timedelta(days=30)
ROWS_AT_ONCE = 500


def history_of(deal: Deal) -> str:
    return SEPARATOR.join(choices_made(deal))


def reply(row: SetDeal, deal: Deal, asker: str | None = None) -> Choice:
    """What `strong` does here. Stored, as a later release may think otherwise.

    Raises PoolError, also when `asker` has had their share of the workers.
    """
    if len(moves := deal.legal_moves()) == 1:
        return choice_of(moves)
    history = history_of(deal)
    if stored := row.replies.filter(history=history).first():
        return stored.choice
    if asker and not allow(THOUGHTS, asker):
        raise pool.PoolError("too many replies were asked for")
    choice = strong_choice(row.deal_set.seed, deal)
    if row.deal_set.closes_at < _oldest_kept():
        return choice
    return Reply.objects.get_or_create({"choice": choice}, deal=row, history=history)[0].choice


def forget_old_replies() -> bool:
    """Delete one batch, and say whether more is left."""
    old = Reply.objects.filter(deal__deal_set__closes_at__lt=_oldest_kept())
    doomed = list(old.values_list("pk", flat=True)[:ROWS_AT_ONCE])
    Reply.objects.filter(pk__in=doomed).delete()
    return len(doomed) == ROWS_AT_ONCE


def strong_choice(secret: str, deal: Deal) -> Choice:
    """Seeded by the set's secret and the seat's view, and so by no hidden card."""
    view = seat_view(deal, deal.turn)
    seed = hmac.digest(secret.encode(), repr(view).encode(), "sha256").hex()
    release_connection()
    return choice_of(pool.think_fully_sync(view, seed))


def _oldest_kept() -> datetime:
    return timezone.now() - REPLIES_KEPT
