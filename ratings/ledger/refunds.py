"""What honest opponents lost to a cheat."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from django.db.models import QuerySet, Sum

from ratings import ledger
from ratings.models import Annulment, Cause, Claim, Rating, Result


@dataclass(frozen=True)
class Loss:
    result: Result
    amount: int
    # By an earlier annulment of the same cheat.
    refunded: bool


def losses(cheats_results: QuerySet[Result], accomplices: Collection[int]) -> list[Loss]:
    wins = cheats_results.filter(change__gt=0)
    gains = dict(wins.values_list("session", "change"))
    cheats = Annulment.objects.filter(refund=True, undone_at=None)
    lost = (
        Result.objects.filter(session__in=wins.values("session"), change__lt=0)
        .filter(user__is_active=True)
        .exclude(user__in=accomplices)
        .exclude(user__in=cheats.values("user"))
    )
    earlier = Claim.objects.filter(annulment__in=cheats.filter(user__in=wins.values("user")))
    refunded = set(earlier.values_list("loss", flat=True))
    winners = Result.objects.filter(session__in=wins.values("session"), change__gt=0)
    all_gains = dict(winners.values_list("session").annotate(Sum("change")))
    # A loss went to the session's winners in proportion to their gains.
    return [
        Loss(each, -each.change * gain // all_gains[each.session_id], each.pk in refunded)
        for each in lost
        if (gain := gains.get(each.session_id))
    ]


def owed(found: Iterable[Loss]) -> Counter[int]:
    """Thousandths by user id."""
    amounts: Counter[int] = Counter()
    for loss in found:
        if not loss.refunded:
            amounts[loss.result.user_id] += loss.amount
    return amounts


def pay(annulment: Annulment, found: Collection[Loss], ratings: Mapping[int, Rating]) -> None:
    epochs = {pk: ledger.epoch(pk) for pk in {loss.result.user_id for loss in found}}
    Claim.objects.bulk_create(
        Claim(
            annulment=annulment,
            loss=loss.result,
            amount=loss.amount,
            epoch=epochs[loss.result.user_id],
        )
        for loss in found
    )
    for user_id, amount in owed(found).items():
        ledger.post(ratings[user_id], amount, Cause.REFUND, annulment=annulment)
