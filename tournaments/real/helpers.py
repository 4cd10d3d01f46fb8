"""Those who share an organiser's desk."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments.models import Tournament
from tournaments.refusals import RefusedError

MOST_HELPERS = 10


@transaction.atomic
def add(tournament: Tournament, helper: User, by: User) -> None:
    """Raises RefusedError."""
    tournament = tournament.locked()
    is_unwilling = helper.ignored.filter(pk=by.pk).exists()
    if helper.is_banned or is_unwilling or helper == by:
        raise RefusedError(_("%(nick)s cannot be a helper here.") % {"nick": helper.username})
    if tournament.helpers.exclude(pk=helper.pk).count() >= MOST_HELPERS:
        raise RefusedError(_("A desk has at most %(count)s helpers.") % {"count": MOST_HELPERS})
    tournament.helpers.add(helper)


def remove(tournament: Tournament, user_id: int) -> None:
    tournament.helpers.remove(user_id)


def heir(tournament: Tournament) -> User | None:
    """The helper who was added first."""
    added = Tournament.helpers.through.objects.filter(tournament=tournament, user__is_active=True)
    first = added.select_related("user").order_by("pk").first()
    return first.user if first else None


@transaction.atomic
def hand_over(tournament: Tournament) -> bool:
    """To its heir, if it has one."""
    latest = Tournament.objects.select_for_update(no_key=True).filter(pk=tournament.pk).first()
    if latest is None or (helper := heir(latest)) is None:
        return False
    latest.helpers.remove(helper)
    latest.change(organiser=helper)
    return True
