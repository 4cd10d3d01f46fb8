"""What honest opponents lost to a cheat, and bringing their claims into line with that.

What is due follows from the annulments in force alone, so their order makes no difference.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet, Sum

from ratings import ledger, signals
from ratings.ledger.standing import Refund, Standing, refunds_of
from ratings.models import Annulment, Cause, Claim, Rating, Result
from realtime.long_work import batches

WINDOW = timedelta(days=30)
CLAIMS_AT_ONCE = 200


class Loss(NamedTuple):
    user_id: int
    refund: Refund


@dataclass(frozen=True)
class Adjustment:
    """A change to one player's claims under one annulment, small enough for one step."""

    user_id: int
    annulment_id: int
    granted: Sequence[Refund] = ()
    withdrawn: Sequence[int] = ()


def recent(cheat_id: int, at: datetime) -> QuerySet[Result]:
    return Result.objects.filter(user=cheat_id, unrated="", ended_at__gte=at - WINDOW)


def losses(cheat_id: int, cheats_results: QuerySet[Result]) -> Iterator[Loss]:
    wins = cheats_results.filter(change__gt=0)
    gains = dict(wins.values_list("session", "change"))
    shared = Result.objects.filter(session__in=wins.values("session"))
    all_gains = dict(shared.filter(change__gt=0).values_list("session").annotate(Sum("change")))
    lost = shared.filter(change__lt=0, user__is_active=True)
    for pk, user_id, session, epoch, change in lost.values_list(
        "pk", "user", "session", "epoch", "change"
    ):
        if session in gains:
            amount = share(change, gains[session], all_gains[session])
            # In the loss's own epoch: as if it had never been lost.
            yield Loss(user_id, Refund(None, pk, cheat_id, epoch, amount))


def share(loss: int, cheats_gain: int, all_gains: int) -> int:
    """A loss went to the session's winners in proportion to their gains."""
    return -loss * cheats_gain // all_gains


def barred(cheat_id: int, undone: int = 0) -> set[int]:
    """Those who get nothing back from this cheat: accomplices, and every other cheat."""
    cheats = Annulment.objects.filter(refund=True, undone_at=None).exclude(pk=undone)
    named = cheats.filter(user=cheat_id).values_list("accomplices", flat=True)
    return set(cheats.values_list("user", flat=True)).union(*named)


def outstanding(annulment: Annulment, undone: int = 0) -> list[Adjustment]:
    """All that making or undoing this annulment has yet to change, in the ratings' lock order.

    For a preview, the annulment with the id `undone` is taken to be undone already.
    """
    if not annulment.refund:
        return []
    found = []
    for each in Annulment.objects.filter(user=annulment.user_id, refund=True).order_by("pk"):
        found += _adjustments(each, _covered(each), each.claims.all(), undone)
    shared = Q(session__in=Result.objects.filter(user=annulment.user_id).values("session"))
    others = Annulment.objects.filter(refund=True, undone_at=None).exclude(user=annulment.user_id)
    for each in others.filter(user__in=Result.objects.filter(shared).values("user")).order_by("pk"):
        about_them = _adjustments(each, _covered(each).filter(shared), each.claims.all(), undone)
        found += (one for one in about_them if one.user_id == annulment.user_id)
    return sorted(found, key=lambda adjustment: adjustment.user_id)


def for_session(annulment: Annulment, session_id: int) -> list[Adjustment]:
    """Of a session that the annulment interrupted, once it is settled."""
    own = Result.objects.filter(session=session_id, user=annulment.user_id)
    return _adjustments(annulment, own, annulment.claims.filter(loss__session=session_id))


def adjust(reason: Annulment, adjustment: Adjustment, rating: Rating) -> None:
    """`rating` comes from `ledger.lock`. What another process has done already is left out."""
    user_id, annulment_id = adjustment.user_id, adjustment.annulment_id
    before = refunds_of([user_id])[user_id]
    claims = Claim.objects.filter(annulment=annulment_id, withdrawn=False)
    granted, withdrawn = list(adjustment.granted), set(adjustment.withdrawn)
    if granted and before:
        made = claims.filter(loss__in=[each.loss_id for each in granted])
        claimed = set(made.values_list("loss", flat=True))
        granted = [each for each in granted if each.loss_id not in claimed]
    Claim.objects.bulk_create(
        Claim(annulment_id=annulment_id, loss_id=each.loss_id, amount=each.amount, epoch=each.epoch)
        for each in granted
    )
    if withdrawn:
        claims.filter(pk__in=withdrawn).update(withdrawn=True)
        shown = Result.objects.filter(user=user_id, claims__in=withdrawn).exclude(refunded=0)
        shown.exclude(claims__withdrawn=False).update(refunded=0)
    after = [each for each in before if each.claim_id not in withdrawn] + granted
    if amount := worth(rating, before, after):
        cause = Cause.UNDO if reason.undone_at else Cause.REFUND if granted else Cause.WITHDRAWAL
        ledger.post(rating, amount, cause, annulment=reason)
        signals.refund_changed.send(Annulment, annulment=reason, user_id=user_id, amount=amount)


def worth(rating: Rating, before: Iterable[Refund], after: Iterable[Refund]) -> int:
    """What a change in a player's claims does to their rating."""
    standing = Standing.of(rating.pk) if rating.was_annulled else Standing()
    return standing.value(after) - standing.value(before)


def _covered(annulment: Annulment) -> QuerySet[Result]:
    earlier = recent(annulment.user_id, annulment.at).filter(epoch__lt=annulment.pk)
    return earlier | Result.objects.filter(pk__in=annulment.interrupted.values("pk"))


def _adjustments(
    annulment: Annulment,
    cheats_results: QuerySet[Result],
    claims: QuerySet[Claim],
    undone: int = 0,
) -> list[Adjustment]:
    in_force = annulment.undone_at is None and annulment.pk != undone
    no_victims = barred(annulment.user_id, undone)
    held = list(claims.filter(withdrawn=False).values_list("pk", "loss", "loss__user"))
    withdrawn, granted = defaultdict(list), defaultdict(list)
    for pk, _, user_id in held:
        if not in_force or user_id in no_victims:
            withdrawn[user_id].append(pk)
    claimed = {loss_id for _, loss_id, _ in held}
    for user_id, refund in losses(annulment.user_id, cheats_results) if in_force else ():
        if user_id not in no_victims and refund.loss_id not in claimed:
            granted[user_id].append(refund)
    return [
        Adjustment(user_id, annulment.pk, granted=batch)
        for user_id, due in granted.items()
        for batch in batches(due, CLAIMS_AT_ONCE)
    ] + [
        Adjustment(user_id, annulment.pk, withdrawn=batch)
        for user_id, undue in withdrawn.items()
        for batch in batches(undue, CLAIMS_AT_ONCE)
    ]
