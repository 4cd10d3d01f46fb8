"""What a refund is worth to one player, whose own annulments may swallow some of it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import F, Sum

from ratings.formula import START
from ratings.models import Annulment, Claim, Result


class Refund(NamedTuple):
    """A claim in force. One that is not stored yet has no id."""

    claim_id: int | None
    loss_id: int
    cheat_id: int
    epoch: int
    amount: int


def refunds_of(user_ids: Collection[int]) -> dict[int, list[Refund]]:
    """Oldest first."""
    claims = Claim.objects.filter(loss__user__in=user_ids, withdrawn=False).order_by("pk")
    found: dict[int, list[Refund]] = {user_id: [] for user_id in user_ids}
    for user_id, *refund in claims.values_list(
        "loss__user", "pk", "loss", "annulment__user", "epoch", "amount"
    ):
        found[user_id].append(Refund._make(refund))
    return found


def by_epoch(refunds: Iterable[Refund]) -> Counter[int]:
    """Of several claims for one loss to one cheat, the first pays."""
    first: dict[tuple[int, int], Refund] = {}
    for refund in refunds:
        first.setdefault((refund.loss_id, refund.cheat_id), refund)
    amounts: Counter[int] = Counter()
    for refund in first.values():
        amounts[refund.epoch] += refund.amount
    return amounts


def add_up(changes: Mapping[int, int], annulments: Collection[int]) -> int:
    """The rating from its changes by epoch, and the ids of the annulments in force."""
    value = START
    for epoch in sorted({*changes, *annulments}):
        if epoch in annulments:
            value = min(value, START)
        value += changes.get(epoch, 0)
    return value


@dataclass(frozen=True)
class Standing:
    """A player's sessions, summed between their annulments.

    Without an annulment the sessions change no refund's worth, so the blank one will do.
    """

    annulments: frozenset[int] = frozenset()
    kept: Mapping[int, int] = field(default_factory=dict)

    @classmethod
    def of(cls, user_id: int) -> "Standing":
        in_force = Annulment.objects.filter(user=user_id, undone_at=None)
        settled = Result.objects.filter(user=user_id, unrated="", ended_at__isnull=False)
        kept = settled.values_list("epoch").annotate(total=Sum(F("change") - F("forfeited")))
        return cls(frozenset(in_force.values_list("pk", flat=True)), dict(kept))

    def value(self, refunds: Iterable[Refund]) -> int:
        changes = by_epoch(refunds)
        changes.update(self.kept)
        return add_up(changes, self.annulments)
