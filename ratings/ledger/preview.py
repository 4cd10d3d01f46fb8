"""What an annulment or an undoing would do. Ratings and refunds are in thousandths."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models import Q
from django.utils import timezone

from accounts.models import User
from ratings import ledger
from ratings.formula import LEAST_SHOWN, START, judge
from ratings.ledger import refunds
from ratings.ledger.settlement import forfeit
from ratings.ledger.standing import Standing, refunds_of
from ratings.models import Annulment, Claim, Result

# (user id, nick, thousandths), largest first.
Amounts = tuple[tuple[int, str, int], ...]


@dataclass(frozen=True)
class Effect:
    rating_before: int
    rating_after: int
    # A negative one is an earlier refund that an accomplice loses.
    refunds: Amounts
    # A rated session is in progress, and a gain from it will be void.
    voids_session: bool
    # What that session would add to the refunds if it ended as it stands.
    to_come: Amounts = ()


def preview(user_id: int, *, refund: bool, exclude: Collection[int] = ()) -> Effect:
    """What `annul` would do now. It changes nothing."""
    rating = ledger.rating_of(user_id)
    playing = Result.objects.filter(user=user_id, unrated="", ended_at=None)
    sessions = list(playing.values_list("session", flat=True))
    if not refund:
        return Effect(rating.value, min(rating.value, START), (), bool(sessions))
    no_victims = refunds.barred(user_id).union(exclude)
    own_refunds_lost = refunds.worth(rating, refunds_of([user_id])[user_id], [])
    return Effect(
        rating.value,
        min(rating.value + own_refunds_lost, START),
        _shown(_now(user_id, no_victims)),
        bool(sessions),
        _shown(_to_come(user_id, sessions, no_victims)),
    )


def preview_undo(user_id: int, annulment: Annulment | None, pardoned: Collection[int]) -> Effect:
    """What undoing the annulment, and pardoning the player in these sessions, would do now."""
    undone = annulment.pk if annulment else 0
    adjustments = refunds.outstanding(annulment, undone) if annulment else []
    ratings = ledger.current({user_id, *(each.user_id for each in adjustments)})
    before = refunds_of(list(ratings))
    after = dict(before)
    for each in adjustments:
        kept = [claim for claim in after[each.user_id] if claim.claim_id not in each.withdrawn]
        after[each.user_id] = [*kept, *each.granted]
    rating, standing = ratings.pop(user_id), Standing.of(user_id)
    changes = Counter(standing.kept)
    settled = Result.objects.filter(user=user_id, forfeited__gt=0)
    for result in settled.filter(Q(session__in=pardoned) | ~Q(annulments=None)).distinct():
        is_void = result.annulments.filter(undone_at=None).exclude(pk=undone).exists()
        departure = "" if result.session_id in pardoned else result.departure
        lost = forfeit(result.change, departure, interrupted=is_void)
        changes[result.epoch] += result.forfeited - lost
    cleared = Standing(standing.annulments - {undone}, changes)
    own = cleared.value(after[user_id]) - standing.value(before[user_id])
    amounts = {pk: refunds.worth(other, before[pk], after[pk]) for pk, other in ratings.items()}
    return Effect(rating.value, rating.value + own, _shown(amounts), voids_session=False)


def _now(cheat_id: int, no_victims: set[int]) -> dict[int, int]:
    granted = defaultdict(list)
    for user_id, due in refunds.losses(cheat_id, refunds.recent(cheat_id, timezone.now())):
        granted[user_id].append(due)
    paid = Claim.objects.filter(annulment__user=cheat_id, withdrawn=False)
    ratings = ledger.current({*granted, *paid.values_list("loss__user", flat=True)})
    amounts = {}
    for user_id, before in refunds_of(list(ratings)).items():
        after = before + granted[user_id]
        if user_id in no_victims:
            after = [each for each in before if each.cheat_id != cheat_id]
        amounts[user_id] = refunds.worth(ratings[user_id], before, after)
    return amounts


def _to_come(cheat_id: int, sessions: list[int], no_victims: set[int]) -> Counter[int]:
    amounts: Counter[int] = Counter()
    for session in sessions:
        results = list(Result.objects.filter(session=session).order_by("seat"))
        verdict = judge(
            [each.starting_rating for each in results],
            [each.points for each in results],
            results[0].deals,
        )
        changes = dict(zip((each.user_id for each in results), verdict.changes, strict=True))
        gains = sum(change for change in changes.values() if change > 0)
        for user_id, change in changes.items():
            if change < 0 < changes[cheat_id] and user_id not in no_victims:
                amounts[user_id] += refunds.share(change, changes[cheat_id], gains)
    return amounts


def _shown(amounts: Mapping[int, int]) -> Amounts:
    nicks = dict(User.objects.filter(pk__in=amounts).values_list("pk", "username"))
    largest_first = Counter(amounts).most_common()
    return tuple((pk, nicks[pk], each) for pk, each in largest_first if abs(each) >= LEAST_SHOWN)
