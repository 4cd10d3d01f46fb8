"""Takes a file's results into a tournament around real tables."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments import draw
from tournaments.files.cells import FileError, on_line
from tournaments.files.results import FileTable, Results
from tournaments.models import Change, Entrant, RoundTable, Tournament
from tournaments.real import entrants
from tournaments.real.matching import TWIN, Match
from tournaments.real.results import Totals, follow_results, set_totals
from tournaments.refusals import RefusedError

# Online tables wait while an import writes. These are eight rounds of 1,000 entrants, and one.
MOST_TABLES_IMPORTED = 2000
MOST_TABLES_CORRECTED = 250


@transaction.atomic
def import_results(
    tournament: Tournament, results: Results, matches: Sequence[Match], seen: str, by: User
) -> None:
    """New tables are added. One that is seated takes points only for the same players.

    `matches` say who the file's people are, by the list's stamp `seen`.
    Raises FileError or RefusedError, and then nothing is imported.
    """
    _check_size(len(results.tables), MOST_TABLES_IMPORTED)
    ids = dict(zip(results.people, _admit(tournament, matches, seen), strict=True))
    tournament = tournament.locked()
    seated = {(table.round, table.number): table for table in tournament.tables.all()}
    numbers = {(table.round, pk): table.number for table in seated.values() for pk in table.players}
    drawn_here = {table.round for table in seated.values() if table.sheet_id}
    rounds = {0, *(round_number for round_number, _number in [*seated, *results.tables])}
    new, corrected, problems = [], [], []
    for place, read in sorted(results.tables.items()):
        named = {ids[name]: name for name in read.players if name}
        players, table = list(named), seated.get(place)
        if None in read.players:
            problems.append(read.problem(_("a computer player cannot sit at a real table.")))
        elif len(players) < len(read.players):
            text = _("one person has two seats at table %(table)s of round %(round)s.")
            problems.append(read.problem(text))
        elif table and set(table.players) != set(players):
            text = _("other players were seated at table %(table)s of round %(round)s.")
            problems.append(read.problem(text))
        elif table:
            totals = _in_seat_order(table, read, players, "zoles" in results.columns)
            if totals != Totals.of(table):
                corrected.append((table, totals, read.line))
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
            numbers |= {(read.round, pk): read.number for pk in players}
    if problems:
        raise FileError(*problems)
    _check_size(len(corrected), MOST_TABLES_CORRECTED)
    for table, totals, line in corrected:
        try:
            set_totals(table, totals, by)
        except RefusedError as refusal:
            raise FileError(on_line(line, str(refusal))) from None
    RoundTable.objects.bulk_create(new)
    Change.objects.bulk_create(
        Change(table=t, by=by, players=t.players, before=[], after=t.points) for t in new
    )
    draw.note_latest_tables(sorted([*seated.values(), *new], key=lambda table: table.round))
    disqualified = [ids[name] for name in results.disqualified]
    tournament.entrants.filter(pk__in=disqualified).update(status=Entrant.Status.DISQUALIFIED)
    last = max(tournament.round, *(round_number for round_number, _number in results.tables))
    tournament.change(round=last, rounds=max(last, tournament.rounds))
    follow_results(tournament)


def _admit(tournament: Tournament, matches: Sequence[Match], seen: str) -> list[int]:
    """The entrant's id for each."""
    own = {at: one for at, one in enumerate(matches) if not one.answer.startswith(TWIN)}
    admitted = entrants.admit(tournament, [(one.person, one.entrant) for one in own.values()], seen)
    ids = dict(zip(own, admitted, strict=True))
    # A twin is an entrant already, or stands earlier in the file.
    for at, one in enumerate(matches):
        if at not in own:
            ids[at] = ids[int(one.answer.removeprefix(TWIN))]
    return [ids[at] for at in range(len(matches))]


def _in_seat_order(
    table: RoundTable, read: FileTable, players: list[int], has_zoles: bool
) -> Totals:
    """What the file does not speak of stays: the zoles, and a no-show who has no points in it."""
    order = [players.index(pk) for pk in table.players]
    points = [read.points[at] for at in order]
    absent = [
        seat
        for seat, at in enumerate(order)
        if at in read.absent or (seat in table.absent and not points[seat])
    ]
    return Totals.typed(
        points, absent, [read.zoles[at] for at in order] if has_zoles else table.zoles
    )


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
        finished=True,
        typed=True,
        **Totals.typed(read.points, read.absent, read.zoles)._asdict(),
    )
