"""Who may run a tournament. Every page and action asks `role_of`."""

from collections.abc import Collection
from enum import Enum, auto
from importlib import import_module
from typing import Protocol

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet

from accounts.models import User
from tournaments.models import Tournament
from tournaments.scores import Naming


class Host(Protocol):
    """Holds tournaments that belong to no account. The TOURNAMENT_HOST setting names its module."""

    def run_by(self, user_id: int) -> Q:
        """Its tournaments of which they are an organiser."""

    def shut(self) -> Q:
        """Its tournaments that nobody may run."""

    def shown_to(self, user_id: int) -> Q:
        """Its tournaments that they find in their lists, public or not."""

    def members_among(self, tournament: Tournament, user_ids: Collection[int]) -> set[int]:
        """Those who may enter one that is for members only."""


def host() -> Host:
    return import_module(settings.TOURNAMENT_HOST)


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

    @property
    def naming_in_public(self) -> Naming:
        """On the pages and in the files that anyone can open."""
        return Naming.TO_PUBLISH if self.runs_it else Naming.FOR_STRANGERS

    @property
    def naming_at_seats(self) -> Naming:
        """Where someone with a hidden name must still find themselves."""
        return Naming.AS_TYPED if self.runs_it else Naming.FOR_STRANGERS


def role_of(user: User | AnonymousUser, tournament: Tournament) -> Role:
    """At the desk, which an online tournament lacks."""
    if tournament.online or not user.is_authenticated:
        return Role.STRANGER
    is_organiser = holds(user, tournament)
    if not (is_organiser or desks_of(user).filter(pk=tournament.pk).exists()):
        return Role.STRANGER
    if user.is_banned:
        return Role.BANNED
    return Role.ORGANISER if is_organiser else Role.HELPER


def holds(user: User | AnonymousUser, tournament: Tournament) -> bool:
    """Whether they are its organiser, online or not."""
    if tournament.organiser_id or not user.pk:
        return bool(user.pk) and user.pk == tournament.organiser_id
    return Tournament.objects.filter(host().run_by(user.pk), pk=tournament.pk).exists()


def desks_of(user: User | AnonymousUser) -> QuerySet[Tournament]:
    """Those in which `role_of` does not call them a stranger."""
    own_id = user.pk or 0
    helped = Q(pk__in=Tournament.objects.filter(helpers=own_id)) & ~host().shut()
    own = Q(organiser=own_id) | helped | host().run_by(own_id)
    return Tournament.objects.filter(own, online=False)


def outsiders(tournament: Tournament, user_ids: Collection[int]) -> set[int]:
    """Those who cannot enter, as it is for members only."""
    if not tournament.members_only:
        return set()
    return set(user_ids) - host().members_among(tournament, user_ids)
