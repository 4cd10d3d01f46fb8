"""The organiser's list of names. Each step raises RefusedError, and then nothing has changed."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from tournaments.files.cells import MOST_ENTRANTS, name_key, too_many_entrants
from tournaments.models import Entrant, Tournament
from tournaments.refusals import RefusedError


def by_key(tournament: Tournament) -> dict[str, Entrant]:
    return {name_key(entrant.name): entrant for entrant in tournament.entrants.all()}


@transaction.atomic
def admit(tournament: Tournament, names: Sequence[str]) -> list[str]:
    """They are seated from the next round on. Returns the names that were on the list already."""
    tournament = tournament.locked()
    known = by_key(tournament)
    new = [
        Entrant(tournament=tournament, name=name) for name in names if name_key(name) not in known
    ]
    if len(known) + len(new) > MOST_ENTRANTS:
        raise RefusedError(too_many_entrants())
    Entrant.objects.bulk_create(new)
    tournament.change()
    return [name for name in names if name_key(name) in known]


@transaction.atomic
def set_playing(tournament: Tournament, entrant_id: int, playing: bool) -> None:
    """A leaver keeps their results and their place. One who never sat is struck off the list."""
    tournament = tournament.locked()
    entrant = tournament.entrants.filter(pk=entrant_id)
    if not playing:
        entrant.filter(table=None).delete()
    entrant.update(status=Entrant.Status.PLAYING if playing else Entrant.Status.WITHDRAWN)
    tournament.change()


@transaction.atomic
def rename(tournament: Tournament, entrant_id: int, name: str) -> None:
    tournament = tournament.locked()
    if (namesake := by_key(tournament).get(name_key(name))) and namesake.pk != entrant_id:
        raise RefusedError(_("Already on the list: %(names)s.") % {"names": name})
    tournament.entrants.filter(pk=entrant_id).update(name=name)
    tournament.change()
