"""What someone may see and do in a club. Every page and action asks `Visit`."""

from dataclasses import dataclass
from typing import Self

from django.contrib.auth.models import AnonymousUser
from django.utils.translation import gettext as _

from accounts.models import User
from clubs.models import Club, Membership
from tournaments.refusals import RefusedError

Role = Membership.Role


@dataclass(frozen=True)
class Visit:
    club: Club
    user: User | AnonymousUser
    # Empty for a stranger.
    role: str

    @classmethod
    def of(cls, user: User | AnonymousUser, club: Club) -> Self:
        own = club.memberships.filter(user=user.pk).values_list("role", flat=True)
        return cls(club, user, (user.pk and own.first()) or "")

    @property
    def is_member(self) -> bool:
        return self.role in Membership.MEMBERS

    @property
    def is_organiser(self) -> bool:
        return self.role in Membership.ORGANISERS

    @property
    def may_see(self) -> bool:
        return self.club.is_visible or self.is_member or self.user.has_perm("moderation.view_case")

    @property
    def why_not_run(self) -> str:
        if not self.is_organiser:
            return _("Only the club's organisers can do that.")
        if self.club.closed:
            return _("A moderator has closed this club.")
        if self.user.is_authenticated and self.user.is_banned:
            return _("You are banned from play for now.")
        return ""

    @property
    def runs_it(self) -> bool:
        return not self.why_not_run

    @property
    def owns_it(self) -> bool:
        return self.role == Role.OWNER and self.runs_it


def require_good_standing(user: User) -> None:
    """For whatever publishes their words. Raises RefusedError."""
    if user.is_guest:
        raise RefusedError(_("Sign up first: a guest cannot do that."))
    if user.is_banned or user.is_muted:
        raise RefusedError(_("You cannot do that while you are banned from play or from the chat."))
