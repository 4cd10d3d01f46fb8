"""An attempt at a set, from its beginning to its last card."""

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games.engine import Deal, Phase
from games.engine.seats import HANDS
from training.models import DealSet, Play, SetEntry
from training.sets import opponents
from training.sets.dealing import OWN_HAND, own_score
from training.signals import set_finished


@transaction.atomic
def begin(deal_set: DealSet, user: User, *, is_ranked: bool) -> SetEntry:
    """The player's one entry, new if they had none."""
    entry, is_new = deal_set.entries.get_or_create(user=user, defaults={"is_ranked": is_ranked})
    if is_new:
        entry.plays.create(deal=deal_set.deals.get(number=1))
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
    entry = SetEntry.objects.select_related("deal_set").get(pk=play.entry_id)
    entry.scores.append(score)
    if entry.user_id and entry.deal_set.is_closed:
        entry.is_ranked = False
    if entry.is_ranked:
        entry.ranked_deals = len(entry.scores)
    if len(entry.scores) == entry.deal_set.size:
        entry.finished_at = now
    elif entry.user_id:
        entry.plays.create(deal=entry.deal_set.deals.get(number=len(entry.scores) + 1))
    entry.save(update_fields=["scores", "is_ranked", "ranked_deals", "finished_at"])
    if entry.user_id and entry.is_ranked and entry.finished_at:
        transaction.on_commit(lambda: set_finished.send(SetEntry, entry=entry), robust=True)
