"""Groups that a challenge can be sent to at once. A higher app has them: see CHALLENGE_CIRCLES."""

from importlib import import_module
from typing import Protocol

from django.conf import settings

from accounts.models import User


class Circles(Protocol):
    def names(self, user: User) -> dict[int, str]:
        """By id, those that this user may send a challenge to."""

    def members(self, circle_id: int) -> list[int]:
        """Their accounts' ids."""


def circle_keeper() -> Circles:
    return import_module(settings.CHALLENGE_CIRCLES)
