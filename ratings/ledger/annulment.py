"""Annulling a rating, and undoing that. Ratings and refunds are in thousandths."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from ratings import ledger
from ratings.formula import START
from ratings.ledger import refunds
from ratings.ledger.from_history import rebuild, refunded
from ratings.ledger.settlement import forfeit
from ratings.models import Annulment, Cause, Rating, Result

__all__ = ["Annulment", "Effect", "annul", "preview", "undo"]

REFUND_WINDOW = timedelta(days=30)


@dataclass(frozen=True)
class Effect:
    rating_before: int
    rating_after: int
    # (user id, nick, thousandths), largest first.
    refunds: tuple[tuple[int, str, int], ...]
    # A rated session is in progress, and a gain from it will be void.
    voids_session: bool


def preview(user_id: int, *, refund: bool, exclude: Collection[int] = ()) -> Effect:
    """What `annul` would do now. It changes nothing."""
    before = ledger.rating_of(user_id).value
    owed = refunds.owed(refunds.losses(_recent(user_id), exclude) if refund else ())
    nicks = dict(User.objects.filter(pk__in=owed).values_list("pk", "username"))
    return Effect(
        before,
        min(before, START),
        tuple((pk, nicks[pk], amount) for pk, amount in owed.most_common()),
        _in_progress(user_id).exists(),
    )


@transaction.atomic
def annul(user_id: int, *, refund: bool, exclude: Collection[int] = ()) -> Annulment:
    """`refund` is for cheating. `exclude` names accomplices, who get nothing back."""
    sessions = _recent(user_id).values("session")
    opponents = Result.objects.filter(session__in=sessions).values_list("user", flat=True)
    ratings = ledger.lock([user_id, *(opponents if refund else ())])
    found = refunds.losses(_recent(user_id), exclude) if refund else []
    # A session may have been played to its end while the locks were awaited.
    ratings |= ledger.lock({loss.result.user_id for loss in found} - ratings.keys())

    annulment = Annulment.objects.create(
        user_id=user_id, refund=refund, accomplices=sorted(exclude)
    )
    annulment.interrupted.set(_in_progress(user_id))
    rating = ratings[user_id]
    ledger.post(rating, min(START - rating.value, 0), Cause.ANNULMENT, annulment=annulment)
    rebuild(user_id).save_totals(rating)
    refunds.pay(annulment, found, ratings)
    return annulment


@transaction.atomic
def undo(annulment: Annulment) -> None:
    """Put everyone where they would stand had it never been made. A second call does nothing.

    Sessions played since then keep their changes, and other annulments stay in force.
    """
    claimants = annulment.claims.values_list("loss__user", flat=True)
    ratings = ledger.lock([annulment.user_id, *claimants])
    # An interrupted session may have brought claims while the locks were awaited.
    ratings |= ledger.lock(set(claimants.all()) - ratings.keys())
    annulment.refresh_from_db()
    if annulment.undone_at:
        return
    in_force = Annulment.objects.filter(user__in=ratings, undone_at=None)
    annulled = set(in_force.values_list("user", flat=True))

    def measure(user_id: int) -> int:
        # A whole history is slow to read, and matters only where an annulment cuts it.
        return rebuild(user_id).value if user_id in annulled else refunded(user_id)

    before = {user_id: measure(user_id) for user_id in ratings}
    annulment.undone_at = timezone.now()
    annulment.save(update_fields=["undone_at"])

    for user_id, rating in ratings.items():
        difference = measure(user_id) - before[user_id]
        if difference or user_id == annulment.user_id:
            ledger.post(rating, difference, Cause.UNDO, annulment=annulment)
    rebuild(annulment.user_id).save_totals(ratings[annulment.user_id])
    for result in annulment.interrupted.all():
        still_void = result.annulments.filter(undone_at=None).exists()
        result.forfeited = forfeit(result.change, result.departure, interrupted=still_void)
        result.save(update_fields=["forfeited"])
    if annulment.refund:
        _pay_missed_refunds(ratings[annulment.user_id])


def _pay_missed_refunds(cleared: Rating) -> None:
    """While a player stood annulled for cheating, other cheats' refunds passed them by."""
    shared = Result.objects.filter(session__results__user=cleared.pk)
    others = Annulment.objects.filter(refund=True, undone_at=None, user__in=shared.values("user"))
    for other in others.order_by("pk"):
        window = Q(ended_at__range=(other.at - REFUND_WINDOW, other.at))
        covered = shared.filter(window | Q(pk__in=other.interrupted.all()), user=other.user_id)
        claimed = set(other.claims.values_list("loss", flat=True))
        missed = [
            loss
            for loss in refunds.losses(covered, other.accomplices)
            if loss.result.user_id == cleared.pk and loss.result.pk not in claimed
        ]
        refunds.pay(other, missed, {cleared.pk: cleared})


def _recent(user_id: int) -> QuerySet[Result]:
    lately = Q(ended_at__gte=timezone.now() - REFUND_WINDOW) | Q(ended_at=None)
    return Result.objects.filter(lately, user=user_id, unrated="")


def _in_progress(user_id: int) -> QuerySet[Result]:
    return Result.objects.filter(user=user_id, unrated="", ended_at=None)
