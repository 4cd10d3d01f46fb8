from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from tournaments.files.cells import DETAIL_LENGTH
from tournaments.models.sheets import new_key
from tournaments.models.tournaments import CODE_LENGTH, new_code

USER = settings.AUTH_USER_MODEL
NAME_LENGTH = 60
TEXT_LENGTH = 2000


class ClubQuerySet(models.QuerySet["Club"]):
    def visible(self) -> Self:
        """To whoever has the link."""
        return self.filter(hidden=False, closed=False)

    def listed(self) -> Self:
        return self.visible().filter(listed=True)


class Club(models.Model):
    """Lock it before changing its members, roster or events, and before any of its tournaments."""

    class Joining(models.TextChoices):
        FREE = "free", _("Anyone can join")
        REQUEST = "request", _("People ask, and an organiser agrees")
        LINK = "link", _("Only by an invitation link")

    # As a tournament's, too many to guess: the link is all that guards a club that is not listed.
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.CharField(_("Club's name"), max_length=NAME_LENGTH)
    town = models.CharField(_("Town"), max_length=DETAIL_LENGTH)
    description = models.TextField(_("About the club"), max_length=TEXT_LENGTH, blank=True)
    joining = models.CharField(
        _("Who can join"), max_length=8, choices=Joining, default=Joining.FREE
    )
    listed = models.BooleanField(_("Show the club and its events in the calendar"), default=True)
    invitation_key = models.CharField(max_length=16, default=new_key)
    founded_at = models.DateTimeField(_("Founded"), default=timezone.now)
    # Moderators' rulings.
    hidden = models.BooleanField(pgettext_lazy("a club", "Hidden"), default=False)
    closed = models.BooleanField(pgettext_lazy("a club", "Closed"), default=False)
    own_name = models.CharField(
        max_length=NAME_LENGTH, blank=True, help_text="While a moderator's name stands."
    )

    objects = ClubQuerySet.as_manager()

    class Meta:
        verbose_name = pgettext_lazy("of players", "club")
        verbose_name_plural = pgettext_lazy("of players", "clubs")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:page", args=[self.code])

    def locked(self) -> "Club":
        """Its latest state, held until the transaction ends."""
        return Club.objects.select_for_update(no_key=True).get(pk=self.pk)

    def change(self, **fields: Any) -> None:
        for name, value in fields.items():
            setattr(self, name, value)
        self.save(update_fields=list(fields))

    @property
    def is_visible(self) -> bool:
        return not (self.hidden or self.closed)

    @property
    def is_listed(self) -> bool:
        return self.listed and self.is_visible


class MembershipQuerySet(models.QuerySet["Membership"]):
    def members(self) -> Self:
        return self.filter(role__in=Membership.MEMBERS, user__is_active=True)

    def organisers(self) -> Self:
        return self.filter(role__in=Membership.ORGANISERS, user__is_active=True)


class Membership(models.Model):
    """A club always has one owner. Where nobody was left to take over, it is a deleted account."""

    class Role(models.TextChoices):
        OWNER = "owner", pgettext_lazy("of a club", "Owner")
        ORGANISER = "organiser", _("Organiser")
        MEMBER = "member", pgettext_lazy("of a club", "Member")
        # These two are not in the club.
        ASKING = "asking", _("Asks to join")
        REMOVED = "removed", pgettext_lazy("from a club", "Removed")

    ORGANISERS = (Role.OWNER, Role.ORGANISER)
    MEMBERS = (*ORGANISERS, Role.MEMBER)

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(USER, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=10, choices=Role)
    since = models.DateTimeField(default=timezone.now)

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["club", "user"], name="joined_once"),
            models.UniqueConstraint(
                fields=["club"], condition=models.Q(role="owner"), name="one_owner"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.role} of club {self.club_id}"


class Announcement(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="announcements")
    author = models.ForeignKey(USER, models.SET_NULL, "+", null=True, blank=True)
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField(_("A new announcement"), max_length=TEXT_LENGTH)
    told = models.BooleanField(default=False, db_index=True, help_text="To the members.")

    def __str__(self) -> str:
        return self.text
