"""What is waiting for a player: the lobby's first lines."""

from dataclasses import dataclass

from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from accounts.models import User
from lobby.company import friends, invitations
from notifications.models import Notification
from tournaments.models import Tournament
from training.challenges import results
from training.models import Challenge
from zolesite.sections import events

# Of each kind, so that the ways to play stay near the top.
SHOWN = 2


@dataclass(frozen=True)
class Waiting:
    invitations: list[Notification]
    tournaments: list[Tournament]
    challenges: list[Challenge]
    friend_requests: int

    def __bool__(self) -> bool:
        return any(vars(self).values())


def waiting_for(user: User | AnonymousUser) -> Waiting:
    """A banned player could take up none of it."""
    if user.is_authenticated and user.is_banned:
        return Waiting([], [], [], 0)
    tournaments = events.soon(user, timezone.now(), SHOWN)
    if not user.is_authenticated:
        return Waiting([], tournaments, [], 0)
    invited = Notification.objects.current().filter(user=user, kind=invitations.KIND)
    return Waiting(
        list(invited.select_related("sender").order_by("-pk")[:SHOWN]),
        tournaments,
        list(results.waiting_for(user.pk).order_by("closes_at")[:SHOWN]),
        friends.requests_to(user).count(),
    )
