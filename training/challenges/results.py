"""A challenge's results, as far as one viewer may know them."""

from collections import defaultdict
from dataclasses import dataclass

from django.db.models import Exists, OuterRef, QuerySet, Subquery
from django.utils import timezone

from accounts.models import User
from training.challenges import ranking
from training.models import Challenge, Challenger, SetEntry


@dataclass(frozen=True)
class Row:
    user: User
    deals_played: int
    # A score tells much of a deal, so there is None for those that the viewer has yet to finish.
    scores: list[int | None]
    total: int | None
    place: int | None
    is_late: bool


def totals(challenge: Challenge, *, ranked_only: bool = True) -> dict[int, int]:
    """By user id, the game points of those who have finished."""
    finished = challenge.entries.filter(finished_at__isnull=False)
    finished = finished.filter(is_ranked=True) if ranked_only else finished
    return {user: sum(scores) for user, scores in finished.values_list("user", "scores")}


def table(challenge: Challenge, viewer_id: int | None) -> list[Row]:
    """The totals are shown to those who have finished, and to all once it is over."""
    entries = {entry.user_id: entry for entry in challenge.entries.all()}
    seen = len(entries[viewer_id].scores) if viewer_id in entries else 0
    is_open_book = seen == challenge.size or challenge.is_closed
    in_time = {
        user: sum(entry.scores)
        for user, entry in entries.items()
        if user and entry.finished_at and entry.is_ranked
    }
    places = ranking.places(in_time) if is_open_book else {}

    def row(user: User) -> Row:
        entry = entries.get(user.pk)
        scores = entry.scores if entry else []
        return Row(
            user,
            len(scores),
            [scores[n] if n < min(seen, len(scores)) else None for n in range(challenge.size)],
            sum(scores) if is_open_book and len(scores) == challenge.size else None,
            places.get(user.pk),
            is_late=bool(entry and not entry.is_ranked),
        )

    rows = [row(each.user) for each in challenge.challengers.select_related("user").order_by("pk")]
    return sorted(rows, key=lambda each: (each.place or len(rows) + 1, -each.deals_played))


def running_score(challenge: Challenge) -> list[tuple[User, ranking.Record]]:
    """Of its group's challenges that are over. Empty while it is the only one."""
    group = Challenge.objects.filter(group=challenge.group)
    finished = SetEntry.objects.filter(
        deal_set__in=group.filter(closes_at__lte=timezone.now()).values("pk"),
        is_ranked=True,
        finished_at__isnull=False,
    )
    by_challenge: dict[int, dict[int, int]] = defaultdict(dict)
    for deal_set, user, scores in finished.values_list("deal_set", "user", "scores"):
        by_challenge[deal_set][user] = sum(scores)
    records = ranking.running_score(by_challenge.values()) if group.count() > 1 else []
    users = User.objects.in_bulk([record.user_id for record in records])
    return [(users[record.user_id], record) for record in records]


def of_user(user_id: int | None) -> QuerySet[Challenge]:
    """The newest first, each with when the user finished it and whether they have begun."""
    own = SetEntry.objects.filter(deal_set=OuterRef("pk"), user=user_id or 0)
    mine = Challenger.objects.filter(user=user_id or 0).values("challenge")
    return (
        Challenge.objects.filter(pk__in=mine)
        .annotate(is_begun=Exists(own), finished_at=Subquery(own.values("finished_at")))
        .select_related("author")
        .order_by("-pk")
    )


def waiting_for(user_id: int) -> QuerySet[Challenge]:
    finished = SetEntry.objects.filter(user=user_id, finished_at__isnull=False).values("deal_set")
    return of_user(user_id).filter(closes_at__gt=timezone.now()).exclude(pk__in=finished)
