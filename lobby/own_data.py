"""Friends and preferences, in a player's own data."""

from typing import Any

from django.db.models import F, Q

from accounts.models import User
from lobby.company import friends
from lobby.models import Friendship, Preferences


def collect(user: User) -> dict[str, Any]:
    own = user.friendships.order_by("pk")
    chosen = Preferences.objects.filter(user=user).values("inviters", "hides_online")
    return {
        "friends": list(own.values("at", "accepted", nick=F("friend__username"))),
        "friend_requests": list(friends.requests_to(user).values("at", nick=F("user__username"))),
        "preferences": chosen.first(),
    }


def forget(user: User) -> None:
    Friendship.objects.filter(Q(user=user) | Q(friend=user)).delete()
    Preferences.objects.filter(user=user).delete()
