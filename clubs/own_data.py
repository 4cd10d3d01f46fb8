"""Clubs in a player's own data, and what a deleted account must not leave behind."""

from typing import Any

from django.db.models import F

from accounts.models import User
from clubs import members
from clubs.models import Announcement, Club, Membership
from clubs.seasons import honours


def collect(user: User) -> dict[str, Any]:
    entries = user.roster_entries.values(
        "name", "town", "team", "categories", "name_hidden", club_name=F("club__name")
    )
    claims = user.claims.values("at", name=F("entry__name"), club_name=F("entry__club__name"))
    written = Announcement.objects.filter(author=user)
    kept = {
        "memberships": list(user.memberships.values("role", "since", club_name=F("club__name"))),
        "roster_entries": list(entries),
        "claims": list(claims),
        "announcements": list(written.values("at", "text", club_name=F("club__name"))),
        "real_table_results": [
            {"name": one.event.tournament.name, "place": one.place, "points": one.points}
            for one in honours.real_results(user, Club.objects.all(), most=None)
        ],
    }
    return {"clubs": kept}


def forget(user: User) -> None:
    """Their clubs pass on. A roster keeps the name and its results, tied to no account."""
    user.roster_entries.update(user=None)
    user.claims.all().delete()
    Announcement.objects.filter(author=user).delete()
    user.memberships.exclude(role=Membership.Role.OWNER).delete()
    for owned in user.memberships.select_related("club"):
        members.pass_on(owned.club, user)
