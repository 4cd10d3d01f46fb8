"""Founding a club and keeping its page. Each raises RefusedError, and then nothing has changed."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from clubs.access import require_good_standing
from clubs.events import evenings, holding
from clubs.models import Club, Membership
from notifications.sending import withdraw
from tournaments.models.sheets import new_key
from tournaments.refusals import RefusedError

NEW_CLUBS = Limit("new-clubs", count=2, seconds=24 * 3600)
MOST_OWNED = 10
# Each rings every member's bell.
ANNOUNCEMENTS = Limit("club-announcements", count=5, seconds=24 * 3600)


@transaction.atomic
def found(club: Club, founder: User) -> Club:
    """Save a new one."""
    founder = User.objects.lock(founder.pk)
    require_good_standing(founder)
    if founder.memberships.filter(role=Membership.Role.OWNER).count() >= MOST_OWNED:
        raise RefusedError(_("One person can own ten clubs at most."))
    if not founder.is_active or not allow(NEW_CLUBS, founder.pk):
        raise RefusedError(_("You can found two clubs a day. Try again tomorrow."))
    club.save(force_insert=True)
    club.memberships.create(user=founder, role=Membership.Role.OWNER)
    return club


@transaction.atomic
def correct(club: Club, details: Mapping[str, Any], by: User) -> None:
    require_good_standing(by)
    club = club.locked()
    if "name" in details and club.own_name:
        raise RefusedError(_("A moderator has named this club, so its name stays."))
    club.change(**details)
    if "listed" in details:
        follow_listing(club)


def follow_listing(club: Club) -> None:
    """Of a locked club that has been listed, hidden or closed, or the reverse."""
    holding.relist(club)
    evenings.follow(club)


def renew_invitation(club: Club) -> None:
    club.change(invitation_key=new_key())


def announce(club: Club, text: str, by: User) -> None:
    require_good_standing(by)
    if not allow(ANNOUNCEMENTS, club.pk):
        raise RefusedError(_("A club can post five announcements a day."))
    club.announcements.create(author=by, text=text)


@transaction.atomic
def take_down(club: Club, announcement_id: int) -> None:
    if club.announcements.filter(pk=announcement_id).delete()[0]:
        withdraw("club_news", announcement_id)


@transaction.atomic
def delete(club: Club) -> None:
    """Only one with no results, and with no ruling for a moderator to undo."""
    club = club.locked()
    if not club.is_visible or club.own_name:
        raise RefusedError(_("A club cannot be deleted while a moderator's ruling stands."))
    evenings.stop(club)
    if club.events.exclude(tournament__stage="called_off").exists():
        raise RefusedError(
            _("The club has events, and so cannot be deleted. You can hand it over.")
        )
    for event in club.events.filter(tournament__online=False).select_related("tournament"):
        event.tournament.delete()
    club.delete()
