"""A real table's result: from its sheet or typed. Each change of one is recorded."""

from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.wording import signed
from tournaments.models import Entrant, RoundTable, Sheet, Tournament
from tournaments.refusals import RefusedError
from tournaments.sheets import keeping

Stage = Tournament.Stage


def names_at(table: RoundTable) -> list[str]:
    names = dict(Entrant.objects.filter(pk__in=table.players).values_list("pk", "name"))
    return [names[pk] for pk in table.players]


def why_locked(table: RoundTable, user: User | AnonymousUser) -> str | None:
    """A table's link keeps its sheet during that round. The organiser can mend it later too."""
    tournament = table.tournament
    if table.typed:
        return _("The organiser has entered this table's totals, and those count.")
    if _organiser(tournament, user) or (tournament.is_open and table.round == tournament.round):
        return None
    return _("This round is over. Only the organiser can correct it.")


@transaction.atomic
def write_in_sheet(table: RoundTable, tap: keeping.Tap, user: User | AnonymousUser) -> None:
    """Raises RefusedError or EchoError."""
    table = _locked(table)
    if reason := why_locked(table, user):
        raise RefusedError(reason)
    assert table.sheet_id is not None
    sheet = keeping.write(table.sheet_id, len(table.players), tap)
    _store_sheet(table, sheet, _organiser(table.tournament, user))


def may_return_to_sheet(table: RoundTable) -> bool:
    """Not if that would leave a past round without a result."""
    if table.sheet is None or not table.typed:
        return False
    is_current = table.tournament.is_open and table.round == table.tournament.round
    return is_current or keeping.is_over(table.sheet, keeping.read(table.sheet, len(table.players)))


@transaction.atomic
def return_to_sheet(table: RoundTable, by: User) -> None:
    """Drop typed totals, as when they were another table's. Raises RefusedError."""
    table = _locked(table)
    if table.sheet is None or not may_return_to_sheet(table):
        raise RefusedError(_("That cannot be done right now."))
    table.typed = False
    _store_sheet(table, table.sheet, by)


@transaction.atomic
def type_totals(table: RoundTable, points: Sequence[int], by: User) -> None:
    """Raises RefusedError."""
    if total := sum(points):
        raise RefusedError(
            _("The points must sum to zero, but these sum to %(sum)s.") % {"sum": signed(total)}
        )
    table = _locked(table)
    table.typed = True
    store(table, points, True, by)
    follow_results(table.tournament)


def _organiser(tournament: Tournament, user: User | AnonymousUser) -> User | None:
    return user if user.is_authenticated and user.pk == tournament.organiser_id else None


def _locked(table: RoundTable) -> RoundTable:
    if (latest := table.tournament.locked().tables.filter(pk=table.pk).first()) is None:
        raise RefusedError(_("The tournament has moved on, so that click changed nothing."))
    return latest


def _store_sheet(table: RoundTable, sheet: Sheet, by: User | None) -> None:
    scored = keeping.read(sheet, len(table.players))
    over = keeping.is_over(sheet, scored)
    table.deals_played = scored.tally.deals
    store(table, scored.tally.final_totals if over else scored.tally.totals, over, by)
    follow_results(table.tournament)


def store(table: RoundTable, points: Sequence[int], finished: bool, by: User | None) -> None:
    before, after = table.points if table.finished else [], list(points) if finished else []
    table.points, table.finished = list(points), finished
    table.save()
    if before != after:
        table.changes.create(by=by, before=before, after=after)


def follow_results(tournament: Tournament) -> None:
    """The break begins with the round's last result, and an undo can end it."""
    playing = tournament.tables.filter(round=tournament.round, finished=False).exists()
    stage = Stage.PLAYING if playing else Stage.BREAK
    tournament.change(stage=stage if tournament.is_open else tournament.stage)
