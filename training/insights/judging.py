"""Which of a player's deals are still to be judged, and storing a judgement."""

from datetime import datetime, timedelta

import msgspec
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.limits import Limit, allow, exhausted
from accounts.models import User
from games import history
from games.access import finished_deals
from games.bots import pool
from games.bots.judgement import Judgement
from games.bots.lessons import own_decisions
from games.engine import SeatView
from games.engine.seats import TableSeat
from games.flow.events import Mover
from games.models import DealRecord
from realtime.long_work import release_connection
from training.insights.weighing import Judge, weigh
from training.models import JudgedDeal, Learner, Slip

WEEKS_SHOWN = 12
LEARNERS_KEPT = timedelta(days=30)
# A server that is stopping waits for it.
LONGEST_TURN = timedelta(seconds=5)
# Deals that are judged though nobody has asked: for each member, and for the whole site.
UNASKED = Limit("unasked-judgements", count=100, seconds=24 * 3600)
ALL_UNASKED = Limit("all-unasked-judgements", count=600, seconds=3600)


class WorkersBusyError(Exception):
    pass


def first_day_shown() -> datetime:
    """A Monday's midnight."""
    now = timezone.localtime()
    monday = now - timedelta(days=now.weekday(), weeks=WEEKS_SHOWN - 1)
    return monday.replace(hour=0, minute=0, second=0, microsecond=0)


def unjudged(user: User) -> QuerySet[DealRecord]:
    """The newest first. A deal that was played again is left out, as its cards were known."""
    own = finished_deals(user).filter(
        session__participants__user=user, session__table__replay__isnull=True
    )
    held_cards = Q(sitting_out=None) | ~Q(sitting_out=F("seat"))
    is_judged = Exists(JudgedDeal.objects.filter(user=user, deal=OuterRef("pk")))
    seated = own.alias(seat=F("session__participants__seat"))
    return seated.filter(held_cards, ~is_judged).order_by("-pk")


def recent_unjudged(user: User) -> QuerySet[DealRecord]:
    return unjudged(user).filter(finished_at__gte=first_day_shown())


def judge_deal(user: User, row: DealRecord, judge: Judge | None = None) -> None:
    """A stand-in's moves are not judged. Raises PoolError."""
    deal, pules = row.restore().deal, history.pules_before(row)
    seat = TableSeat(row.session.participants.get(user=user).seat)
    hand = deal.lineup.hand_of(seat)
    assert hand is not None
    others = row.moves.filter(mover__in=[Mover.STAND_IN, Mover.TABLE])
    not_own = set(others.values_list("number", flat=True))
    decisions = [
        each for each in own_decisions(deal, hand, pules) if not_own.isdisjoint(each.move_numbers)
    ]
    release_connection()
    weighed, score = weigh(decisions, judge or pool.judge_sync), row.scores[seat]
    figures = {
        "played_at": row.finished_at,
        "score": score,
        "prospects": score if weighed.prospects is None else weighed.prospects,
        "has_pules": bool(pules and (pules.common or pules.personal)),
        **{part.value: loss for part, loss in weighed.losses.items()},
    }
    with transaction.atomic():
        if not User.objects.lock(user.pk).is_active:
            return
        judged, is_new = JudgedDeal.objects.get_or_create(figures, user=user, deal=row)
        Slip.objects.bulk_create(
            Slip(
                judged=judged,
                made=lapse.decision.made,
                cost=lapse.cost,
                habit=lapse.habit or "",
                is_mistake=lapse.is_mistake,
                content=msgspec.to_builtins(lapse.solution),
            )
            for lapse in weighed.lapses
            if is_new
        )


def note_visit(user: User) -> None:
    today = timezone.localdate()
    if not Learner.objects.filter(user=user, seen_on=today).exists():
        Learner.objects.update_or_create(user=user, defaults={"seen_on": today})


def judge_while_idle() -> None:
    """One deal for each learner in turn, until the workers or the budget are needed elsewhere."""
    learners = Learner.objects.filter(seen_on__gte=timezone.localdate() - LEARNERS_KEPT)
    waiting = [each.user for each in learners.select_related("user").order_by("?")]
    deadline = timezone.now() + LONGEST_TURN
    while waiting and pool.is_idle() and timezone.now() < deadline:
        user = waiting.pop(0)
        row = None if exhausted(UNASKED, user.pk) else recent_unjudged(user).first()
        if row is None:
            continue
        if not (allow(ALL_UNASKED, "") and allow(UNASKED, user.pk)):
            return
        try:
            judge_deal(user, row, _if_idle)
        except WorkersBusyError:
            return
        waiting.append(user)


def _if_idle(view: SeatView, rounds: int) -> Judgement:
    if not pool.is_idle():
        raise WorkersBusyError
    return pool.judge_sync(view, rounds)
