"""A club's weekly online evening, which is a series of its own."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from clubs.access import require_good_standing
from clubs.models import Club, Evening
from tournaments.models import Series
from tournaments.online import series
from tournaments.refusals import RefusedError

# Each tells the members of a new evening.
CHANGES = Limit("club-evenings", count=10, seconds=24 * 3600)


def series_of(club: Club) -> Series | None:
    return Series.objects.filter(evening__club=club).first()


def arrange(club: Club, terms: Mapping[str, Any], by: User) -> None:
    """An evening that someone has entered is held as it was announced. Raises RefusedError."""
    require_good_standing(by)
    if not allow(CHANGES, club.pk):
        raise RefusedError(_("Too many requests for one day. Try again tomorrow."))
    with transaction.atomic():
        club = club.locked()
        if own := series_of(club):
            Series.objects.filter(pk=own.pk).update(**terms)
            series.take_back_unentered(own)
        else:
            Evening.objects.create(club=club, series=Series.objects.create(**terms))
        follow(club)
    series.announce_next()


@transaction.atomic
def stop(club: Club) -> None:
    if own := series_of(club.locked()):
        series.take_back_unentered(own)
        own.delete()


def follow(club: Club) -> None:
    """It is public only in a listed club, and rests in a closed one."""
    if own := series_of(club):
        public = club.is_listed and not own.members_only
        Series.objects.filter(pk=own.pk).update(public=public, active=not club.closed)
        if club.closed:
            series.take_back_unentered(own)
