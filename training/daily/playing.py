"""An attempt at a day, from its beginning to its last card."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine import Deal, Phase
from games.engine.seats import HANDS
from training.daily import days, opponents
from training.daily.dealing import DEALS_A_DAY, OWN_HAND, own_score
from training.models import DailyEntry, Day, Play
from training.signals import day_finished


@transaction.atomic
def begin(day: Day, user: User) -> DailyEntry:
    """The player's one entry, new if they had none. Ask `days.refusal_to_begin` first."""
    is_ranked = day.date == timezone.localdate()
    entry, is_new = DailyEntry.objects.get_or_create({"is_ranked": is_ranked}, day=day, user=user)
    if is_new:
        entry.plays.create(deal=day.deals.get(number=1))
    return entry


@transaction.atomic
def store(play: Play, deal: Deal) -> None:
    """Move a play on, unless another request has done so since it was read."""
    unmoved = Play.objects.filter(pk=play.pk, history=play.history, finished_at=None)
    if unmoved.update(history=opponents.history_of(deal)) and deal.phase is Phase.OVER:
        _finish(play, deal)


def _finish(play: Play, deal: Deal) -> None:
    now, score, turn = timezone.now(), own_score(deal), (OWN_HAND - deal.forehand) % len(HANDS)
    bid = deal.bids[turn] if turn < len(deal.bids) else ""
    Play.objects.filter(pk=play.pk).update(
        finished_at=now, bid=bid, contract=deal.contract, score=score
    )
    entry = DailyEntry.objects.select_related("day").get(pk=play.entry_id)
    entry.scores.append(score)
    if entry.user_id and now >= days.deadline(entry.day):
        entry.is_ranked = False
    if len(entry.scores) == DEALS_A_DAY:
        entry.finished_at = now
    elif entry.user_id:
        entry.plays.create(deal=entry.day.deals.get(number=len(entry.scores) + 1))
    entry.save(update_fields=["scores", "is_ranked", "finished_at"])
    if entry.user_id and entry.is_ranked and entry.finished_at:
        transaction.on_commit(lambda: day_finished.send(DailyEntry, entry=entry), robust=True)
