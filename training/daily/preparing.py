"""Dealing a day, and playing it with the yardsticks. Any step can be repeated after a kill."""

import random
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.bots import Level, decide
from games.bots.judgement import Choice, choice_of
from games.engine import Deal, seat_view
from training.models import Day, Play, SetDeal, SetEntry
from training.sets import dealing, opponents, playing

# Longer than one deal takes, even while the search compiles.
LEASE = timedelta(minutes=3)


def waiting(now: datetime) -> QuerySet[Day]:
    is_free = Q(claimed_until=None) | Q(claimed_until__lt=now)
    return Day.objects.filter(is_free, is_ready=False)


def prepare_next() -> None:
    """One more deal, so that a server that is stopping need not wait long. Raises PoolError."""
    today = timezone.localdate()
    for day in sorted(waiting(timezone.now()), key=lambda day: (day.date != today, day.date)):
        now = timezone.now()
        if waiting(now).filter(pk=day.pk).update(claimed_until=now + LEASE):
            try:
                _prepare_a_deal(day)
            finally:
                Day.objects.filter(pk=day.pk).update(claimed_until=None)
            return


def _prepare_a_deal(day: Day) -> None:
    # The last one may lack yardsticks, if its process died.
    row = day.deals.last()
    played = Play.objects.filter(deal=row, entry__user=None, score__isnull=False).count()
    if row is None:
        row = _next_deal(day, 1, 0)
    elif played == len(Level) and row.number < dealing.DEALS_A_DAY:
        row = _next_deal(day, row.number + 1, row.draw)
    for level in Level:
        _play_yardstick(row, level)
    if row.number == dealing.DEALS_A_DAY:
        Day.objects.filter(pk=day.pk).update(is_ready=True)


def _next_deal(day: Day, number: int, after: int) -> SetDeal:
    strong = partial(opponents.strong_choice, day.seed)
    draw, deck = dealing.next_deck(day.seed, str(day), number, after, strong)
    return day.deals.get_or_create(number=number, defaults={"draw": draw, "deck": deck})[0]


def _play_yardstick(row: SetDeal, level: Level) -> None:
    entry, _ = SetEntry.objects.get_or_create(
        {"is_ranked": True}, deal_set=row.deal_set, user=None, level=level
    )
    if len(entry.scores) >= row.number:
        return
    rng = random.Random(f"{row.deal_set.seed}:{row.number}")

    def own(deal: Deal) -> Choice:
        if level is Level.STRONG:
            return opponents.strong_choice(row.deal_set.seed, deal)
        return choice_of(decide(level, seat_view(deal, deal.turn), rng))

    deal = dealing.played(row.cards, own, partial(opponents.reply, row))
    with transaction.atomic():
        playing.store(entry.plays.get_or_create(deal=row)[0], deal)
