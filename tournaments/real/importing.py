"""Takes a file's results into a tournament around real tables."""

from collections.abc import Iterator

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.nicks import search_key
from tournaments import draw
from tournaments.files.cells import FileError, name_key, on_line
from tournaments.files.results import FileTable, Results, respelt
from tournaments.models import Change, Entrant, RoundTable, Tournament
from tournaments.real import entrants
from tournaments.real.results import follow_results, store
from tournaments.refusals import RefusedError

# Online tables wait while an import writes. These are eight rounds of 1,000 entrants, and one.
MOST_TABLES_IMPORTED = 2000
MOST_TABLES_CORRECTED = 250


@transaction.atomic
def import_results(tournament: Tournament, results: Results, by: User) -> None:
    """New tables are added. One that is seated takes points only for the same players.

    Raises FileError or RefusedError, and then nothing is imported.
    """
    _check_size(len(results.tables), MOST_TABLES_IMPORTED)
    if slips := list(_respellings(tournament.locked(), results)):
        raise FileError(*slips)
    entrants.admit(tournament, list(results.names.values()))
    tournament = tournament.locked()
    ids = {key: entrant.pk for key, entrant in entrants.by_key(tournament).items()}
    seated = {(table.round, table.number): table for table in tournament.tables.all()}
    numbers = {(table.round, pk): table.number for table in seated.values() for pk in table.players}
    drawn_here = {table.round for table in seated.values() if table.sheet_id}
    rounds = {0, *(round_number for round_number, _number in [*seated, *results.tables])}
    new, corrected, problems = [], [], []
    for place, read in sorted(results.tables.items()):
        named = {ids[name_key(name)]: name for name in read.players if name}
        players, table = list(named), seated.get(place)
        if len(players) < len(read.players):
            problems.append(read.problem(_("a computer player cannot sit at a real table.")))
        elif table and set(table.players) != set(players):
            text = _("other players were seated at table %(table)s of round %(round)s.")
            problems.append(read.problem(text))
        elif table:
            points = [read.points[players.index(pk)] for pk in table.players]
            if not table.finished or points != table.points:
                corrected.append((table, points))
        elif read.round in drawn_here:
            problems.append(read.problem(_("round %(round)s has no table %(table)s.")))
        elif read.round - 1 not in rounds:
            text = _("round %(round)s cannot be imported without round %(other)s.")
            problems.append(read.problem(text, other=read.round - 1))
        elif twice := next((pk for pk in players if (read.round, pk) in numbers), None):
            text = _("%(name)s was seated at table %(other)s in round %(round)s.")
            problems.append(read.problem(text, name=named[twice], other=numbers[read.round, twice]))
        else:
            new.append(_new_table(tournament, read, players))
    if problems:
        raise FileError(*problems)
    _check_size(len(corrected), MOST_TABLES_CORRECTED)
    for table, points in corrected:
        table.typed = True
        store(table, points, True, by)
    RoundTable.objects.bulk_create(new)
    Change.objects.bulk_create(Change(table=t, by=by, before=[], after=t.points) for t in new)
    draw.note_latest_tables(sorted([*seated.values(), *new], key=lambda table: table.round))
    disqualified = [ids[name_key(name)] for name in results.disqualified]
    tournament.entrants.filter(pk__in=disqualified).update(status=Entrant.Status.DISQUALIFIED)
    last = max(tournament.round, *(round_number for round_number, _number in results.tables))
    tournament.change(round=last, rounds=max(last, tournament.rounds))
    follow_results(tournament)


def _respellings(tournament: Tournament, results: Results) -> Iterator[str]:
    """A new Janis is most likely the list's Jānis, unless the file has both."""
    known = entrants.by_key(tournament)
    missing = {search_key(known[key].name): known[key].name for key in known.keys() - results.names}
    for key, name in results.names.items():
        if key not in known and (other := missing.get(search_key(name))):
            yield on_line(results.first_lines[name], respelt(name, other))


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
