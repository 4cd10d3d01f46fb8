"""Changing a round's seats after the draw.

`change` takes the stamp of the seating that the page showed, so that it acts once. It raises
RefusedError, and then nothing has changed.
"""

import hashlib
from collections.abc import Iterable

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments import draw
from tournaments.models import DeskAct, Entrant, RoundTable, Sheet, Tournament
from tournaments.real import results
from tournaments.real.results import Totals
from tournaments.refusals import MovedOnError, RefusedError
from tournaments.rules.seating import FEWEST_PLAYERS, MOST_PLAYERS


class WouldClearError(RefusedError):
    """A table's scores would no longer fit its players. It is done only once that is confirmed."""


def seating_stamp(tables: Iterable[RoundTable]) -> str:
    seating = repr([(table.pk, table.players, table.absent) for table in tables])
    return hashlib.sha256(seating.encode()).hexdigest()[:16]


class _Reseating:
    """One change to one round, under the tournament's lock."""

    def __init__(
        self, tournament: Tournament, round_number: int, seen: str, by: User, confirmed: bool
    ) -> None:
        self.tournament, self.round = tournament.locked(), round_number
        self.by, self.confirmed = by, confirmed
        self.tables = list(self.tournament.tables.filter(round=round_number))
        if not self.tables or seating_stamp(self.tables) != seen:
            raise MovedOnError

    def swap(self, one: int, other: int) -> None:
        """The scores stay with the seats. One of the two may have had no seat."""
        places = [self._place(one), self._place(other)]
        if one == other or not any(places):
            raise RefusedError(_("That cannot be done right now."))
        if any(place[1] in place[0].absent for place in places if place):
            raise RefusedError(_("Someone who did not come has no seat to give."))
        for place, entrant in zip(places, (other, one), strict=True):
            if place:
                table, seat = place
                table.players[seat] = entrant
                self._store_players(table)
        self._finish(DeskAct.Kind.SWAP, one, other)

    def move(self, entrant: int, number: int) -> None:
        place = self._place(entrant)
        target = next((table for table in self.tables if table.number == number), None)
        if target is None or (place and place[0] is target):
            raise RefusedError(_("That cannot be done right now."))
        if len(target.players) >= MOST_PLAYERS:
            raise RefusedError(_("A table seats five at most."))
        changes = [(target, [*target.players, entrant])]
        if place:
            changes.append((place[0], [pk for pk in place[0].players if pk != entrant]))
        self._change_companies(*((table, own, _absentees(table)) for table, own in changes))
        self._finish(DeskAct.Kind.MOVE, entrant)

    def mark(self, entrant: int, came: bool) -> None:
        if (place := self._place(entrant)) is None:
            raise MovedOnError
        table, seat = place
        if came == (seat in table.absent):
            absent = sorted({*table.absent} ^ {seat})
            results.note_who_came(table, absent, self.by)
            self._change_companies((table, table.players, {table.players[at] for at in absent}))
            self._finish(None)

    def _place(self, entrant: int) -> tuple[RoundTable, int] | None:
        if not self.tournament.entrants.filter(pk=entrant).exists():
            raise MovedOnError
        own = (table for table in self.tables if entrant in table.players)
        return next(((table, table.players.index(entrant)) for table in own), None)

    def _change_companies(self, *changes: tuple[RoundTable, list[int], set[int]]) -> None:
        """Each is a table, its new players, and those of them who did not come."""
        kept = [_kept_totals(*change) for change in changes]
        losers = [
            table.number
            for (table, _players, _absent), totals in zip(changes, kept, strict=True)
            if (table.finished and not totals.points) or (table.sheet and table.sheet.entries)
        ]
        if losers and not self.confirmed:
            text = _("The scores written at these tables would no longer fit: %(numbers)s.")
            raise WouldClearError(text % {"numbers": ", ".join(map(str, sorted(losers)))})
        for (table, players, _absent), totals in zip(changes, kept, strict=True):
            Sheet.objects.filter(table=table).update(entries=[], ended_early=False, changed_from="")
            # While it has its old players, so that the log has the figures beside their names.
            if not totals.points:
                results.store(table, Totals([], table.absent, []), False, self.by)
            table.points, table.absent, table.zoles = totals
            table.players, table.typed, table.deals_played = players, bool(totals.points), 0
            table.save(update_fields=["points", "absent", "zoles", "typed", "deals_played"])
            self._store_players(table)
            if not table.present:
                self._remove(table)

    def _store_players(self, table: RoundTable) -> None:
        table.save(update_fields=["players"])
        # A phone's waiting taps were made beside other names, so its keeper is asked.
        Sheet.objects.filter(table=table).update(version=F("version") + 1)

    def _remove(self, table: RoundTable) -> None:
        if len(self.tables) == 1:
            raise RefusedError(_("A round needs at least three players."))
        Sheet.objects.filter(table=table).delete()
        table.delete()

    def _finish(self, kind: DeskAct.Kind | None, *entrants: int) -> None:
        if kind:
            self.tournament.acts.create(by=self.by, kind=kind, round=self.round, players=entrants)
        if self.round == self.tournament.round:
            seated = [pk for pk in entrants if self._place(pk)]
            back = self.tournament.entrants.filter(pk__in=seated, status=Entrant.Status.ABSENT)
            back.update(status=Entrant.Status.PLAYING)
        self.tournament.entrants.filter(pk__in=entrants).update(table=None)
        draw.note_latest_tables(self.tournament.tables.only("players", "tournament"))
        results.follow_results(self.tournament)


def _absentees(table: RoundTable) -> set[int]:
    return {table.players[seat] for seat in table.absent}


def _kept_totals(table: RoundTable, players: list[int], absent: set[int]) -> Totals:
    """A result still holds if nobody new sits there, and whoever is gone had no points."""
    seats = [seat for seat, pk in enumerate(players) if pk in absent]
    points = dict(zip(table.players, table.points, strict=False))
    zoles = dict(zip(table.players, table.zoles, strict=False))
    present = set(players) - absent
    holds = table.finished and len(present) >= FEWEST_PLAYERS and present <= points.keys()
    if not holds or any(points[pk] for pk in points.keys() - present):
        return Totals([], seats, [])
    own_zoles = [zoles.get(pk, 0) if pk in present else 0 for pk in players]
    return Totals.typed([points[pk] for pk in players], seats, own_zoles)


@transaction.atomic
def change(
    tournament: Tournament,
    round_number: int,
    entrant: int,
    how: str,
    other: int,
    *,
    seen: str,
    by: User,
    confirmed: bool = False,
) -> None:
    """`other` is an entrant for "swap", and a table's number for "move"."""
    reseating = _Reseating(tournament, round_number, seen, by, confirmed)
    match how:
        case "swap":
            reseating.swap(entrant, other)
        case "move":
            reseating.move(entrant, other)
        case _:
            reseating.mark(entrant, came=how == "came")
