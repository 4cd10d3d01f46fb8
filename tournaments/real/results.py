"""A real table's result: from its sheet, typed, or imported. Each change of one is recorded."""

from collections.abc import Sequence

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from games.wording import signed
from tournaments import draw
from tournaments.files.cells import FileError, name_key
from tournaments.files.results import FileTable, Results
from tournaments.models import Change, Entrant, RoundTable, Tournament
from tournaments.real import entrants
from tournaments.refusals import RefusedError
from tournaments.sheets import keeping

Stage = Tournament.Stage
# Online tables wait while an import writes. These are eight rounds of 1,000 entrants, and one.
MOST_TABLES_IMPORTED = 2000
MOST_TABLES_CORRECTED = 250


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
    scored = keeping.read(sheet, len(table.players))
    over = keeping.is_over(sheet, scored)
    table.deals_played = scored.tally.deals
    points = scored.tally.final_totals if over else scored.tally.totals
    _store(table, points, over, _organiser(table.tournament, user))
    _follow_results(table.tournament)


@transaction.atomic
def type_totals(table: RoundTable, points: Sequence[int], by: User) -> None:
    """Raises RefusedError."""
    if total := sum(points):
        raise RefusedError(
            _("The points must sum to zero, but these sum to %(sum)s.") % {"sum": signed(total)}
        )
    table = _locked(table)
    table.typed = True
    _store(table, points, True, by)
    _follow_results(table.tournament)


@transaction.atomic
def import_results(tournament: Tournament, results: Results, by: User) -> None:
    """New rounds are added. A round that is seated takes points only for the same seats.

    Raises FileError or RefusedError, and then nothing is imported.
    """
    _check_size(len(results.tables), MOST_TABLES_IMPORTED)
    entrants.admit(tournament, list(results.names.values()))
    tournament = tournament.locked()
    ids = {key: entrant.pk for key, entrant in entrants.by_key(tournament).items()}
    seated = {(table.round, table.number): table for table in tournament.tables.all()}
    rounds, new, problems = {round_number for round_number, _number in seated}, [], []
    corrected = []
    for place, read in sorted(results.tables.items()):
        players = [ids[name_key(name)] for name in read.players if name]
        table = seated.get(place)
        if len(players) < len(read.players):
            problems.append(read.problem(_("a computer player cannot sit at a real table.")))
        elif read.round not in rounds:
            new.append(_new_table(tournament, read, players))
        elif table is None or set(table.players) != set(players):
            text = _("other players were seated at table %(table)s of round %(round)s.")
            problems.append(read.problem(text))
        else:
            points = [read.points[players.index(pk)] for pk in table.players]
            if not table.finished or points != table.points:
                corrected.append((table, points))
    if problems:
        raise FileError(*problems)
    _check_size(len(corrected), MOST_TABLES_CORRECTED)
    for table, points in corrected:
        table.typed = True
        _store(table, points, True, by)
    RoundTable.objects.bulk_create(new)
    Change.objects.bulk_create(Change(table=t, by=by, before=[], after=t.points) for t in new)
    draw.note_latest_tables(sorted([*seated.values(), *new], key=lambda table: table.round))
    last = max(tournament.round, *(round_number for round_number, _number in results.tables))
    tournament.change(round=last, rounds=max(last, tournament.rounds))
    _follow_results(tournament)


def _check_size(tables: int, most: int) -> None:
    if tables > most:
        problem = _("That is more than %(count)s tables at once. Import a few rounds at a time.")
        raise RefusedError(problem % {"count": most})


def _new_table(tournament: Tournament, read: FileTable, players: list[int]) -> RoundTable:
    return RoundTable(
        tournament=tournament,
        round=read.round,
        number=read.number,
        players=players,
        points=read.points,
        absent=read.absent,
        finished=True,
        typed=True,
    )


def _organiser(tournament: Tournament, user: User | AnonymousUser) -> User | None:
    return user if user.is_authenticated and user.pk == tournament.organiser_id else None


def _locked(table: RoundTable) -> RoundTable:
    if (latest := table.tournament.locked().tables.filter(pk=table.pk).first()) is None:
        raise RefusedError(_("The tournament has moved on, so that click changed nothing."))
    return latest


def _store(table: RoundTable, points: Sequence[int], finished: bool, by: User | None) -> None:
    before, after = table.points if table.finished else [], list(points) if finished else []
    table.points, table.finished = list(points), finished
    table.save()
    if before != after:
        table.changes.create(by=by, before=before, after=after)


def _follow_results(tournament: Tournament) -> None:
    """The break begins with the round's last result, and an undo can end it."""
    playing = tournament.tables.filter(round=tournament.round, finished=False).exists()
    stage = Stage.PLAYING if playing else Stage.BREAK
    tournament.change(stage=stage if tournament.is_open else tournament.stage)
