"""A real table's result: from its sheet or typed. Each change of one is recorded."""

from collections.abc import Sequence
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from games.wording import signed
from tournaments.access import role_of
from tournaments.models import DeskAct, Entrant, RoundTable, Sheet, Tournament
from tournaments.refusals import MovedOnError, RefusedError
from tournaments.rules.seating import FEWEST_PLAYERS
from tournaments.sheets import keeping

Stage = Tournament.Stage
Status = Entrant.Status


class Totals(NamedTuple):
    """By seat. The points are empty while there is no result, and the zoles if there were none."""

    points: list[int]
    absent: list[int]
    zoles: list[int]

    @classmethod
    def of(cls, table: RoundTable) -> "Totals":
        if not table.finished:
            return cls([], table.absent, [])
        return cls(table.points, table.absent, table.zoles)

    @classmethod
    def typed(cls, points: Sequence[int], absent: Sequence[int], zoles: Sequence[int]) -> "Totals":
        return cls([*points], sorted(absent), [*zoles] if any(zoles) else [])

    @property
    def stamp(self) -> str:
        return "/".join(",".join(map(str, numbers)) for numbers in self)


class OtherSeatsError(RefusedError):
    """The totals were typed beside other names than sit there now."""


class OtherResultError(RefusedError):
    """Someone else has entered a result since the page was shown."""


def seats_stamp(table: RoundTable) -> str:
    return "-".join(map(str, (table.pk, *table.players)))


def is_current(table: RoundTable) -> bool:
    return table.tournament.is_open and table.round == table.tournament.round


def why_locked(table: RoundTable, user: User | AnonymousUser) -> str | None:
    """A table's link keeps its sheet during that round. The desk can mend it later too."""
    if table.typed:
        return _("The organiser has entered this table's totals, and those count.")
    if len(table.present) < FEWEST_PLAYERS:
        return too_few()
    if is_current(table) or role_of(user, table.tournament).runs_it:
        return None
    return _("This round is over. Only the organiser can correct it.")


def too_few() -> str:
    return _("A table needs three players. The organiser can move someone here.")


@transaction.atomic
def write_in_sheet(table: RoundTable, tap: keeping.Tap, user: User | AnonymousUser) -> None:
    """Raises what `keeping.write` does."""
    table = _locked(table)
    assert table.sheet is not None
    # It may have arrived just before the round ended, and only its answer was lost.
    if tap.id in table.sheet.tap_ids:
        return
    if reason := why_locked(table, user):
        raise RefusedError(reason)
    sheet = keeping.write(table.sheet.pk, len(table.present), tap)
    is_desk = role_of(user, table.tournament).runs_it
    _store_sheet(table, sheet, user if is_desk and user.is_authenticated else None)


def may_return_to_sheet(table: RoundTable) -> bool:
    """Not if that would leave a past round without a result."""
    if table.sheet is None or not table.typed or len(table.present) < FEWEST_PLAYERS:
        return False
    return is_current(table) or keeping.is_over(
        table.sheet, keeping.read(table.sheet, len(table.present))
    )


@transaction.atomic
def return_to_sheet(table: RoundTable, seats: str, seen: str, by: User) -> None:
    """Drop typed totals, as when they were another table's. Raises RefusedError."""
    table = _locked(table)
    if (seats, seen) != (seats_stamp(table), Totals.of(table).stamp):
        raise MovedOnError
    if table.sheet is None or not may_return_to_sheet(table):
        raise RefusedError(_("That cannot be done right now."))
    table.typed = False
    _store_sheet(table, table.sheet, by)


@transaction.atomic
def type_totals(table: RoundTable, totals: Totals, seats: str, seen: str, by: User) -> None:
    """`seats` and `seen` are the stamps of what the page showed. Raises RefusedError."""
    table = _locked(table)
    if seats != seats_stamp(table):
        raise OtherSeatsError
    if total := sum(totals.points):
        raise RefusedError(
            _("The points must sum to zero, but these sum to %(sum)s.") % {"sum": signed(total)}
        )
    if len(table.players) - len(totals.absent) < FEWEST_PLAYERS:
        raise RefusedError(too_few())
    if sum(totals.zoles) > (deals := table.tournament.deals) and table.sheet_id:
        raise RefusedError(_("That is more zoles than the %(count)s deals.") % {"count": deals})
    if totals == Totals.of(table):
        return
    if seen != Totals.of(table).stamp:
        raise OtherResultError
    set_totals(table, totals, by)
    follow_results(table.tournament)


def set_totals(table: RoundTable, totals: Totals, by: User) -> None:
    """Of a locked tournament's table. Raises RefusedError."""
    if totals.absent != table.absent and table.sheet and table.sheet.entries:
        raise RefusedError(
            _("This table's sheet has deals in it. To change who came, click the player's name.")
        )
    note_who_came(table, totals.absent, by)
    table.typed = True
    store(table, totals, True, by)


def note_who_came(table: RoundTable, absent: Sequence[int], by: User) -> None:
    """A no-show of the round in play is left out of the next draw, until they are brought back."""
    for seat in sorted(set(absent) ^ set(table.absent)):
        entrant, came = table.players[seat], seat not in absent
        kind = DeskAct.Kind.CAME if came else DeskAct.Kind.NO_SHOW
        table.tournament.acts.create(by=by, kind=kind, round=table.round, players=[entrant])
        if table.round == table.tournament.round:
            was, now = (Status.ABSENT, Status.PLAYING) if came else (Status.PLAYING, Status.ABSENT)
            Entrant.objects.filter(pk=entrant, status=was).update(status=now)
        Sheet.objects.filter(table=table).update(version=F("version") + 1)


def store(table: RoundTable, totals: Totals, finished: bool, by: User | None) -> None:
    before = Totals.of(table)
    (table.points, table.absent, table.zoles), table.finished = totals, finished
    table.save(update_fields=["points", "absent", "zoles", "finished", "typed", "deals_played"])
    after = Totals.of(table)
    if (before.points, before.zoles) != (after.points, after.zoles):
        table.changes.create(by=by, players=table.players, before=before.points, after=after.points)


def follow_results(tournament: Tournament) -> None:
    """The break begins with the round's last result, and an undo can end it."""
    playing = tournament.tables.filter(round=tournament.round, finished=False).exists()
    stage = Stage.PLAYING if playing else Stage.BREAK
    tournament.change(stage=stage if tournament.is_open else tournament.stage)


def _locked(table: RoundTable) -> RoundTable:
    if (latest := table.tournament.locked().tables.filter(pk=table.pk).first()) is None:
        raise MovedOnError
    return latest


def _store_sheet(table: RoundTable, sheet: Sheet, by: User | None) -> None:
    scored = keeping.read(sheet, len(table.present))
    over = keeping.is_over(sheet, scored)
    table.deals_played = scored.tally.deals

    def by_seat(columns: Sequence[int]) -> list[int]:
        own = dict(zip(table.present, columns, strict=True))
        return [own.get(seat, 0) for seat in range(len(table.players))]

    points = by_seat(scored.tally.final_totals if over else scored.tally.totals)
    store(table, Totals.typed(points, table.absent, by_seat(scored.zoles)), over, by)
    follow_results(table.tournament)
