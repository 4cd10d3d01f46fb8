"""Who may run a tournament around real tables. Every page and action asks `role_of`."""

from enum import Enum, auto

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from accounts.models import User
from tournaments.models import Tournament


class Role(Enum):
    STRANGER = auto()
    # An organiser or a helper, for as long as a ban runs.
    BANNED = auto()
    HELPER = auto()
    # May also choose the helpers, and delete the tournament.
    ORGANISER = auto()

    @property
    def runs_it(self) -> bool:
        return self in (Role.HELPER, Role.ORGANISER)


def role_of(user: User | AnonymousUser, tournament: Tournament) -> Role:
    if tournament.online or not user.is_authenticated:
        return Role.STRANGER
    is_organiser = user.pk == tournament.organiser_id
    if not (is_organiser or tournament.helpers.filter(pk=user.pk).exists()):
        return Role.STRANGER
    if user.is_banned:
        return Role.BANNED
    return Role.ORGANISER if is_organiser else Role.HELPER


def desks_of(user: User | AnonymousUser) -> QuerySet[Tournament]:
    """Those in which `role_of` does not call them a stranger."""
    own_id = user.pk or 0
    helped = Tournament.objects.filter(helpers=own_id)
    return Tournament.objects.filter(Q(organiser=own_id) | Q(pk__in=helped), online=False)
