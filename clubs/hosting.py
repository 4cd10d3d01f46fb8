"""What lower apps ask about clubs: `tournaments.access.Host`, and the lobby's club-mates."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q

from clubs.models import Event, Membership
from tournaments.models import Tournament


def run_by(user_id: int) -> Q:
    own = Membership.objects.filter(user=user_id, role__in=Membership.ORGANISERS)
    return _events(club__in=own.values("club"), club__closed=False)


def shut() -> Q:
    return _events(club__closed=True)


def shown_to(user_id: int) -> Q:
    own = Membership.objects.filter(user=user_id, role__in=Membership.MEMBERS)
    return _events(club__in=own.values("club"), club__closed=False)


def members_among(tournament: Tournament, user_ids: Collection[int]) -> set[int]:
    members = Membership.objects.members().filter(club__events=tournament.pk, user__in=user_ids)
    return set(members.values_list("user", flat=True))


def clubs_of(user_ids: Collection[int]) -> dict[int, set[int]]:
    """The ids of each one's clubs, for those who have any."""
    rows = Membership.objects.members().filter(user__in=user_ids, club__closed=False)
    found = defaultdict(set)
    for user_id, club_id in rows.values_list("user", "club"):
        found[user_id].add(club_id)
    return dict(found)


def _events(**conditions: object) -> Q:
    return Q(pk__in=Event.objects.filter(**conditions).values("tournament"))
