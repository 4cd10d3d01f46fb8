"""The organiser's list of names. Each step raises RefusedError, and then nothing has changed."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction
from django.db.models import Count, Max
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments import signals
from tournaments.files.cells import MOST_ENTRANTS, too_many_entrants
from tournaments.files.people import Person
from tournaments.models import DeskAct, Entrant, Tournament
from tournaments.refusals import RefusedError
from tournaments.scores import listed_people

Status = Entrant.Status
STATUS_ACTS = {
    Status.PLAYING.value: DeskAct.Kind.BRING_BACK,
    Status.WITHDRAWN.value: DeskAct.Kind.WITHDRAW,
    Status.DISQUALIFIED.value: DeskAct.Kind.DISQUALIFY,
}


def list_stamp(tournament: Tournament) -> str:
    """Differs once anyone has joined the list or left it."""
    return "{count}.{last}".format(
        **tournament.entrants.aggregate(count=Count("pk"), last=Max("pk"))
    )


@transaction.atomic
def admit(
    tournament: Tournament, people: Sequence[tuple[Person, int | None]], seen: str
) -> list[int]:
    """Returns their ids. They are seated from the next round on.

    Each comes with the entrant who they are, or None if they are new, by the list's stamp `seen`.
    """
    signals.list_will_change.send(None, tournament=tournament)
    tournament = tournament.locked()
    if list_stamp(tournament) != seen:
        raise RefusedError(_("The list has just been changed. Check the names again."))
    listed = listed_people(tournament)
    new = [Entrant(tournament=tournament, **one._asdict()) for one, pk in people if pk is None]
    if len(listed) + len(new) > MOST_ENTRANTS:
        raise RefusedError(too_many_entrants())
    created = iter(Entrant.objects.bulk_create(new))
    for person, pk in people:
        if (
            pk
            and (fuller := person._replace(name=listed[pk].name).filled_from(listed[pk]))
            != listed[pk]
        ):
            tournament.entrants.filter(pk=pk).update(**fuller._asdict())
    tournament.change()
    ids = [pk or next(created).pk for _person, pk in people]
    signals.entrants_admitted.send(None, tournament=tournament, entrant_ids=ids)
    return ids


@transaction.atomic
def set_status(tournament: Tournament, entrant_id: int, status: str, by: User) -> None:
    """A leaver keeps their results and their place, and the disqualified lose the place.

    A leaver who was never seated is struck off the list.
    """
    tournament = tournament.locked()
    entrant = tournament.entrants.filter(pk=entrant_id).exclude(status=status)
    if status == Status.WITHDRAWN and entrant.filter(table=None).delete()[0]:
        tournament.change()
    elif entrant.update(status=status):
        tournament.acts.create(by=by, kind=STATUS_ACTS[status], players=[entrant_id])
        tournament.change()


@transaction.atomic
def correct(tournament: Tournament, entrant_id: int, details: Mapping[str, Any], by: User) -> None:
    signals.list_will_change.send(None, tournament=tournament)
    tournament = tournament.locked()
    if details and tournament.entrants.filter(pk=entrant_id).update(**details):
        tournament.acts.create(by=by, kind=DeskAct.Kind.CORRECT, players=[entrant_id])
        tournament.change()
        signals.entrant_corrected.send(
            None, tournament=tournament, entrant_id=entrant_id, details=details
        )
