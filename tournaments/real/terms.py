"""Correcting what a tournament was created with."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.db.models import F, Q
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments.models import DeskAct, Sheet, Tournament
from tournaments.refusals import RefusedError

# Each sheet has its own copy of these.
OF_SHEETS = ("rules", "stakes", "deals")


def play_has_begun(tournament: Tournament) -> bool:
    """At the site's own sheets or on paper. Imported rounds depend on no terms."""
    written = Q(finished=True) | Q(deals_played__gt=0)
    return tournament.tables.filter(written, sheet__isnull=False).exists()


@transaction.atomic
def correct(tournament: Tournament, terms: Mapping[str, Any], by: User) -> None:
    """Raises RefusedError."""
    tournament = tournament.locked()
    if not (terms := {k: value for k, value in terms.items() if getattr(tournament, k) != value}):
        return
    if terms.get("rounds", tournament.round) < tournament.round:
        raise RefusedError(_("Round %(round)s is drawn already.") % {"round": tournament.round})
    if of_sheets := {name: terms[name] for name in OF_SHEETS if name in terms}:
        if play_has_begun(tournament):
            raise RefusedError(_("Play has begun, so the rules and the number of deals stay."))
        sheets = Sheet.objects.filter(table__tournament=tournament)
        sheets.update(**of_sheets, version=F("version") + 1)
    tournament.change(**terms)
    tournament.acts.create(by=by, kind=DeskAct.Kind.TERMS)
