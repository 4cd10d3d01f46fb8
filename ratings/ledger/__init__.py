"""Reading ratings, and the one way to change one."""

from collections.abc import Iterable
from typing import Any

from django.db import connection
from django.db.models import Max

from ratings.models import Annulment, Cause, Entry, Rating


def current(user_ids: Iterable[int]) -> dict[int, Rating]:
    wanted = set(user_ids)
    stored = Rating.objects.in_bulk(wanted)
    return {user_id: stored.get(user_id) or Rating(user_id=user_id) for user_id in wanted}


def rating_of(user_id: int) -> Rating:
    return current([user_id])[user_id]


def lock(user_ids: Iterable[int], *, create: bool = True) -> dict[int, Rating]:
    """Hold these ratings until the transaction ends. One order for all rules out deadlocks."""
    if not (wanted := sorted(set(user_ids))):
        return {}
    if create:
        Rating.objects.bulk_create([Rating(user_id=pk) for pk in wanted], ignore_conflicts=True)
    # Plain SQL, as every deal ends with it.
    marks = ", ".join(["%s"] * len(wanted))
    held = "FOR UPDATE" if connection.features.has_select_for_update else ""
    statement = f"SELECT * FROM ratings_rating WHERE user_id IN ({marks}) ORDER BY user_id {held}"
    return {rating.pk: rating for rating in Rating.objects.raw(statement, wanted)}


def post(rating: Rating, amount: int, cause: Cause, **details: Any) -> None:
    """Append an entry, and save the rating, which must come from `lock`."""
    rating.value += amount
    rating.save(update_fields=["value", "deals", "played_at", "was_annulled"])
    Entry.objects.create(
        user_id=rating.pk, amount=amount, balance=rating.value, cause=cause, **details
    )


def epoch(user_id: int) -> int:
    """Places a change among a player's annulments, without trusting any clock."""
    return Annulment.objects.filter(user=user_id).aggregate(last=Max("pk"))["last"] or 0
