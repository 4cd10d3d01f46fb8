"""Which friends are online, and where."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import QuerySet

from accounts.models import User
from lobby.models import Friendship, Inviters
from lobby.regions import OnlineFriend
from realtime.presence import online_users


def seen_online() -> QuerySet[User]:
    """The members who are online and do not hide it."""
    members = online_users().filter(is_guest=False, is_active=True)
    return members.exclude(preferences__hides_online=True)


def online_friends(user_ids: Collection[int]) -> dict[int, list[OnlineFriend]]:
    """Of each of these, in one query. Those who are free come first."""
    rows = Friendship.objects.filter(user__in=user_ids, accepted=True, friend__in=seen_online())
    found: dict[int, list[OnlineFriend]] = defaultdict(list)
    for user_id, pk, name, code, private, inviters in rows.order_by(
        "friend__search_key"
    ).values_list(
        "user",
        "friend",
        "friend__username",
        "friend__seat__table__code",
        "friend__seat__table__private",
        "friend__preferences__inviters",
    ):
        public_code = code if code and not private else ""
        found[user_id].append(
            OnlineFriend(pk, name, bool(code), public_code, inviters != Inviters.NOBODY)
        )
    for friends in found.values():
        friends.sort(key=lambda friend: friend.seated)
    return found
