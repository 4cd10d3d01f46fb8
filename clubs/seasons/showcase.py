"""The top of a profile: what its owner has won, and their clubs."""

from datetime import datetime
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from clubs.models import Club, Membership
from clubs.seasons import honours
from clubs.seasons.honours import TROPHY_PLACES, RealResult, Trophy
from tournaments.models import Entrant, Tournament


class Podium(NamedTuple):
    """One of a tournament's first three places."""

    tournament: Tournament
    place: int
    # The link is all that guards a tournament that is not public, or a club that is not listed.
    is_public: bool

    @property
    def at(self) -> datetime:
        return self.tournament.starts_at


class Showcase(NamedTuple):
    seasons: list[Trophy]
    # The best first, and then the latest.
    podiums: list[Podium]
    # The latest first, whatever their place.
    real_results: list[RealResult]

    @property
    def cups(self) -> tuple[int, ...]:
        """How many of each place."""
        won = [one.place for one in self.seasons] + [one.place for one in self.podiums]
        return tuple(map(won.count, range(1, TROPHY_PLACES + 1)))


class ShownClub(NamedTuple):
    club: Club
    role: object
    is_public: bool


def of(user: User) -> Showcase:
    """Kept on the object, as a profile and its preview both ask."""
    if "_showcase" not in vars(user):
        vars(user)["_showcase"] = _read(user)
    showcase: Showcase = vars(user)["_showcase"]
    return showcase


def clubs_of(user: User, viewer: User | AnonymousUser) -> list[ShownClub]:
    """A club's list of members is for its members.

    So anyone else learns only what a listed club tells already: who organises it, and whose nick
    stands for a name in its results.
    """
    members = Membership.objects.members().filter(club__in=Club.objects.visible())
    if not (own := list(members.filter(user=user).select_related("club").order_by("since", "pk"))):
        return []
    named = set(user.roster_entries.filter(name_hidden=False).values_list("club", flat=True))
    shared = set(members.filter(user=viewer.pk or 0).values_list("club", flat=True))
    shown = []
    for one in own:
        is_public = one.club.listed and (one.club_id in named or one.role in Membership.ORGANISERS)
        if is_public or one.club_id in shared:
            shown.append(ShownClub(one.club, one.get_role_display(), is_public))
    return shown


def _read(user: User) -> Showcase:
    real = honours.real_results(user, Club.objects.visible(), most=None)
    online = Entrant.objects.filter(user=user, place__lte=TROPHY_PLACES)
    podiums = [
        Podium(one.tournament, one.place or 0, one.tournament.public)
        for one in online.select_related("tournament")
    ]
    podiums += [
        Podium(one.event.tournament, one.place, one.event.club.listed)
        for one in real
        if one.place <= TROPHY_PLACES
    ]
    podiums.sort(key=lambda one: (-one.place, one.at), reverse=True)
    return Showcase(honours.trophies_of(user), podiums, real[: honours.RESULTS_SHOWN])
