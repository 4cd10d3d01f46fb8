"""The queue of deals for the solver, and what it has found. Each deal is judged once."""

from collections.abc import Collection, Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.flow.events import Mover
from games.models import DealRecord, LoggedMove
from moderation.detection.sharing import judging
from moderation.detection.sharing.choices import Choice
from moderation.models import Examination
from realtime.long_work import batches, release_connection

KEPT = timedelta(days=90)
# After so long, a claim is taken to have died with its process.
CLAIM = timedelta(minutes=10)
ROWS_AT_ONCE = 500


def ask_for(deal_ids: Iterable[int]) -> None:
    for batch in batches(sorted(deal_ids), ROWS_AT_ONCE):
        known = set(Examination.objects.filter(pk__in=batch).values_list("pk", flat=True))
        rows = [Examination(deal_id=pk) for pk in batch if pk not in known]
        Examination.objects.bulk_create(rows, ignore_conflicts=True)


def judged(deal_ids: Collection[int]) -> dict[int, tuple[Choice, ...]]:
    rows = Examination.objects.filter(pk__in=deal_ids, judged_at__isnull=False)
    return {pk: tuple(map(Choice._make, found)) for pk, found in rows.values_list("pk", "choices")}


def unclaimed() -> QuerySet[Examination]:
    is_free = Q(claimed_at=None) | Q(claimed_at__lte=timezone.now() - CLAIM)
    return Examination.objects.filter(is_free, judged_at=None)


def judge_next(run: judging.Runner = judging.here) -> None:
    """If `run` raises, the deal waits until its claim has run out."""
    deal_id = unclaimed().order_by("pk").values_list("pk", flat=True).first()
    if deal_id is None or not unclaimed().filter(pk=deal_id).update(claimed_at=timezone.now()):
        return
    deal = DealRecord.objects.select_related("session").get(pk=deal_id).restore().deal
    # A stand-in's cards, and those played out after a claim, were nobody's choice.
    made = LoggedMove.objects.filter(deal=deal_id, mover=Mover.PERSON)
    first = len(deal.bids) + len(deal.buried) + 1
    plays = [
        n - first for n in made.filter(move__startswith="play").values_list("number", flat=True)
    ]
    release_connection()
    choices = judging.judge(deal, plays, run)
    Examination.objects.filter(pk=deal_id).update(choices=choices, judged_at=timezone.now())


def purge() -> None:
    old = Examination.objects.filter(deal__finished_at__lte=timezone.now() - KEPT)
    Examination.objects.filter(
        pk__in=list(old.values_list("pk", flat=True)[:ROWS_AT_ONCE])
    ).delete()
