"""What members and moderators do. Each raises RefusedError, and then nothing has changed."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from notifications.sending import notify
from notifications.sending import withdraw as take_back
from tournaments.access import outsiders
from tournaments.files.cells import MOST_ENTRANTS, too_many_entrants
from tournaments.models import Entrant, Tournament
from tournaments.online import rounds, seats
from tournaments.online.own_entry import Barrier, barrier
from tournaments.online.timing import timing
from tournaments.refusals import MovedOnError, RefusedError

Status = Entrant.Status


def announce(tournament: Tournament) -> Tournament:
    """Save a new one."""
    tournament.online, tournament.due_at = True, tournament.starts_at - timing().reminder
    tournament.save(force_insert=True)
    return tournament


@transaction.atomic
def move(tournament: Tournament, starts_at: datetime) -> None:
    """To another time, until it has begun."""
    tournament = tournament.locked()
    if tournament.stage != Tournament.Stage.PLANNED:
        raise MovedOnError
    if tournament.series_id:
        raise RefusedError(_("A repeating evening keeps its time. You can call this one off."))
    for kind in rounds.REMINDERS:
        take_back(kind, tournament.pk)
    tournament.change(starts_at=starts_at, due_at=starts_at - timing().reminder)


def enter(tournament: Tournament, user: User) -> None:
    """Also to come back: to the seat that the stand-in keeps, or for the next round."""
    with transaction.atomic():
        tournament = tournament.locked()
        entrant = tournament.entrants.filter(user=user).first()
        is_outsider = bool(outsiders(tournament, [user.pk]))
        if reason := barrier(tournament, user, entrant.status if entrant else None, is_outsider):
            raise RefusedError(Barrier(reason).label)
        if entrant is None and tournament.entrants.count() >= MOST_ENTRANTS:
            raise RefusedError(too_many_entrants())
        entrant = entrant or tournament.entrants.create(user=user)
        row = tournament.entrants.filter(pk=entrant.pk)
        row.update(status=Status.PLAYING)
        if not seats.is_seated(entrant):
            in_play = row.filter(table__opened=True, table__finished=False)
            in_play.update(call=Entrant.Call.HELD, call_at=timezone.now())
        tournament.change()
    if row.filter(call=Entrant.Call.HELD).exists():
        seats.bring(entrant)


@transaction.atomic
def withdraw(tournament: Tournament, user_id: int) -> None:
    """What they have won stays. One who never sat leaves the list."""
    tournament = tournament.locked()
    entrant = tournament.entrants.filter(user=user_id).exclude(status=Status.DISQUALIFIED).first()
    if entrant is None or not tournament.is_open:
        return
    if entrant.table_id is None:
        entrant.delete()
    else:
        _put_out(entrant, Status.WITHDRAWN)
    tournament.change()


@transaction.atomic
def disqualify(tournament: Tournament, user_id: int, reason: str) -> None:
    """They lose their place, even after the end. The others' results stand."""
    tournament = tournament.locked()
    entrant = tournament.entrants.filter(user=user_id).exclude(status=Status.DISQUALIFIED).first()
    if entrant is None:
        raise RefusedError(_("That player is not in this tournament, or is already disqualified."))
    _put_out(entrant, Status.DISQUALIFIED)
    if tournament.stage == Tournament.Stage.FINISHED:
        rounds.award_places(tournament)
    tournament.change()
    url = tournament.get_absolute_url()
    notify(
        [user_id],
        "tournament_disqualified",
        tournament.pk,
        url,
        name=tournament.name,
        reason=reason,
    )


@transaction.atomic
def call_off(tournament: Tournament, reason: str = "") -> None:
    """Only a moderator gives a reason, and only a moderator may stop one that has begun.

    Its tables finish the deals in play. The director sees to that, and tells the entrants.
    """
    tournament = tournament.locked()
    if not tournament.is_open or (tournament.round and not reason):
        raise MovedOnError
    due_at = timezone.now() if tournament.online else None
    tournament.change(stage=Tournament.Stage.CALLED_OFF, reason=reason, due_at=due_at)


def _put_out(entrant: Entrant, status: str) -> None:
    seats.vacate(entrant)
    Entrant.objects.filter(pk=entrant.pk).update(status=status, call="", call_at=None)
