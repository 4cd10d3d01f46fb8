"""Annulling a rating, and undoing that.

One short transaction decides it and changes the player's own rating. `carry_out` then goes through
the opponents in short steps, and may be run again, or twice at once.
"""

from collections.abc import Collection
from functools import partial

from django.db import transaction
from django.utils import timezone

from ratings import ledger
from ratings.formula import START
from ratings.ledger import refunds
from ratings.ledger.from_history import Rebuilt, rebuild
from ratings.ledger.preview import Effect, preview
from ratings.ledger.settlement import forfeit
from ratings.ledger.standing import Standing, refunds_of
from ratings.models import Annulment, Cause, Result
from realtime.long_work import in_short_steps

__all__ = [
    "Annulment",
    "Effect",
    "annul",
    "begin",
    "begin_undo",
    "carry_out",
    "preview",
    "resume",
    "undo",
]


def annul(user_id: int, *, refund: bool, exclude: Collection[int] = ()) -> Annulment:
    """`refund` is for cheating. `exclude` names accomplices, who get nothing back."""
    annulment = begin(user_id, refund=refund, exclude=exclude)
    carry_out(annulment)
    return annulment


def undo(annulment: Annulment) -> None:
    """Put everyone where they would stand had it never been made. A second call does nothing.

    Sessions played since then keep their changes, and other annulments stay in force.
    """
    begin_undo(annulment)
    carry_out(annulment)


@transaction.atomic
def begin(user_id: int, *, refund: bool, exclude: Collection[int] = ()) -> Annulment:
    rating = ledger.lock([user_id])[user_id]
    annulment = Annulment.objects.create(
        user_id=user_id, refund=refund, accomplices=sorted(exclude), pending=True
    )
    annulment.interrupted.set(Result.objects.filter(user=user_id, unrated="", ended_at=None))
    ledger.post(rating, min(START - rating.value, 0), Cause.ANNULMENT, annulment=annulment)
    Rebuilt(played_at=rating.played_at, was_annulled=True).save_totals(rating)
    return annulment


@transaction.atomic
def begin_undo(annulment: Annulment) -> None:
    user_id = annulment.user_id
    rating = ledger.lock([user_id])[user_id]
    annulment.refresh_from_db()
    if annulment.undone_at:
        return
    own_refunds, before = refunds_of([user_id])[user_id], Standing.of(user_id)
    annulment.undone_at, annulment.pending = timezone.now(), True
    annulment.save(update_fields=["undone_at", "pending"])
    for result in annulment.interrupted.all():
        still_void = result.annulments.filter(undone_at=None).exists()
        result.forfeited = forfeit(result.change, result.departure, interrupted=still_void)
        result.save(update_fields=["forfeited"])
    after = Standing.of(user_id)
    rating.was_annulled = bool(after.annulments)
    difference = after.value(own_refunds) - before.value(own_refunds)
    ledger.post(rating, difference, Cause.UNDO, annulment=annulment)


def carry_out(annulment: Annulment) -> None:
    """Call it outside any transaction."""
    # Another decision may come between two steps, so it looks again until nothing is left.
    while True:
        annulment.refresh_from_db()
        if not (left := refunds.outstanding(annulment)):
            break
        in_short_steps(left, partial(_adjust, annulment))
    while annulment.undone_at and not _restore_totals(annulment.user_id):
        pass
    Annulment.objects.filter(pk=annulment.pk, undone_at=annulment.undone_at).update(pending=False)


def resume() -> None:
    """Finish what a killed process began."""
    for annulment in Annulment.objects.filter(pending=True).order_by("pk"):
        carry_out(annulment)


def _adjust(annulment: Annulment, adjustment: refunds.Adjustment) -> None:
    rating = ledger.lock([adjustment.user_id], create=False)[adjustment.user_id]
    refunds.adjust(annulment, adjustment, rating)


def _restore_totals(user_id: int) -> bool:
    """A whole history is slow to read, so it is read unlocked. False if it changed meanwhile."""

    def extent() -> tuple[int, set[int]]:
        in_force = Annulment.objects.filter(user=user_id, undone_at=None)
        settled = Result.objects.filter(user=user_id, ended_at__isnull=False)
        return settled.count(), set(in_force.values_list("pk", flat=True))

    read, rebuilt = extent(), rebuild(user_id)
    with transaction.atomic():
        rating = ledger.lock([user_id])[user_id]
        if is_current := extent() == read:
            rebuilt.save_totals(rating)
    return is_current
