"""What a socket remembers of the account behind it, so that it can render with no query."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from msgspec import Struct

from accounts.models import User

_NOBODY = frozenset[int]()


class Viewer(Struct, frozen=True):
    user_id: int
    is_guest: bool = False
    is_banned: bool = False
    is_muted: bool = False
    ignored: frozenset[int] = _NOBODY
    # Those whom they ignore, and those who ignore them.
    kept_apart: frozenset[int] = _NOBODY
    # Where they sit.
    table_code: str | None = None
    # No other account has a seat there.
    sits_alone: bool = False
    # Changes with the password, which ends the logins made with the old one.
    password_hash: str = ""


# Stands for someone who is not logged in, and is offered what a guest is.
VISITOR = Viewer(0, is_guest=True)


@cache
def _has_company() -> Exists:
    """Built once, as building it takes longer than running it."""
    return Exists(User.objects.filter(~Q(pk=OuterRef("pk")), seat__table=OuterRef("seat__table")))


def load_viewers(user_ids: Collection[int]) -> dict[int, Viewer]:
    """The active accounts among these."""
    now = timezone.now()
    ignored, kept_apart = defaultdict(set), defaultdict(set)
    pairs = User.ignored.through.objects.filter(Q(from_user__in=user_ids) | Q(to_user__in=user_ids))
    for user_id, other_id in pairs.values_list("from_user", "to_user"):
        ignored[user_id].add(other_id)
        kept_apart[user_id].add(other_id)
        kept_apart[other_id].add(user_id)
    rows = User.objects.filter(pk__in=user_ids, is_active=True).values_list(
        "pk",
        "is_guest",
        "banned_until",
        "muted_until",
        "password",
        "seat__table__code",
        _has_company(),
    )
    return {
        pk: Viewer(
            pk,
            is_guest,
            is_banned=(banned_until or now) > now,
            is_muted=(muted_until or now) > now,
            ignored=frozenset(ignored[pk]) if pk in ignored else _NOBODY,
            kept_apart=frozenset(kept_apart[pk]) if pk in kept_apart else _NOBODY,
            table_code=table_code,
            sits_alone=table_code is not None and not has_company,
            password_hash=password,
        )
        for pk, is_guest, banned_until, muted_until, password, table_code, has_company in rows
    }


def viewer_of(user: User) -> Viewer:
    return load_viewers([user.pk]).get(user.pk) or Viewer(user.pk, is_banned=True)


def live_logins(session_keys: Collection[str]) -> set[str]:
    """The sessions among these that have neither logged out nor expired."""
    sessions = Session.objects.filter(pk__in=session_keys, expire_date__gt=timezone.now())
    return set(sessions.values_list("pk", flat=True))
