"""Clubs, as the circles that a challenge can be sent to: see `training.challenges.circles`."""

from accounts.models import User
from clubs.models import Membership


def names(user: User) -> dict[int, str]:
    own = Membership.objects.members().filter(user=user, club__closed=False)
    return dict(own.order_by("club__name").values_list("club", "club__name"))


def members(circle_id: int) -> list[int]:
    return list(Membership.objects.members().filter(club=circle_id).values_list("user", flat=True))
