"""A moderator's rulings on an online tournament. Each is logged and made in one transaction.

They raise PermissionDenied or ModerationRefusedError, and then nothing has changed.
"""

from collections.abc import Callable
from functools import partial

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from moderation import access
from moderation.casework.actions import ModerationRefusedError
from moderation.models import Action
from moderation.terms import Measure, Offence, Source
from tournaments.models import Tournament
from tournaments.online import entries
from tournaments.refusals import RefusedError


def may_rule(moderator: User, tournament: Tournament) -> bool:
    """Not on a tournament in which they play."""
    return access.may_decide(moderator) and not tournament.entrants.filter(user=moderator).exists()


def disqualify(tournament: Tournament, user_id: int, reason: str, moderator: User) -> Action:
    entry = Action(subject_id=user_id, measure=Measure.DISQUALIFY, reason=reason)
    return _rule(tournament, moderator, entry, partial(entries.disqualify, tournament, user_id))


def call_off(tournament: Tournament, reason: str, moderator: User) -> Action:
    """It is logged under the organiser. A series has none, so there it is under the moderator."""
    subject_id = tournament.organiser_id or moderator.pk
    entry = Action(subject_id=subject_id, measure=Measure.CALL_OFF, reason=reason)
    return _rule(tournament, moderator, entry, partial(entries.call_off, tournament))


@transaction.atomic
def _rule(
    tournament: Tournament, moderator: User, entry: Action, act: Callable[[str], None]
) -> Action:
    if not may_rule(moderator, tournament):
        raise PermissionDenied
    if not entry.reason.strip():
        raise ModerationRefusedError(_("Give a reason."))
    try:
        act(entry.reason)
    except RefusedError as refusal:
        raise ModerationRefusedError(str(refusal)) from None
    entry.offence, entry.source = Offence.OTHER, Source.MODERATOR
    entry.tournament, entry.moderator = tournament, moderator
    entry.save(force_insert=True)
    return entry
