"""Where a member stands in a tournament, and what they may do about it."""

from collections.abc import Collection
from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from accounts.models import User
from games.flow.state import Stage
from realtime.regions import Region
from tournaments.access import outsiders
from tournaments.models import Entrant, Tournament
from tournaments.online.clashes import in_another
from tournaments.scores import Scores

Status = Entrant.Status


class Barrier(models.TextChoices):
    OVER = "over", _("This tournament is over.")
    DISQUALIFIED = "disqualified", _("A moderator has disqualified you from this tournament.")
    GUEST = "guest", _("Guests play with the computer. Sign up to play with people.")
    BANNED = "banned", _("You are banned from play for now.")
    MEMBERS = "members", _("This tournament is for the club's members only.")
    LATE = "late", _("Entry has closed, as half the rounds have begun.")


def barrier(
    tournament: Tournament, user: User, status: str | None, is_outsider: bool
) -> Barrier | None:
    """Why someone cannot enter or come back. The page offers what this allows."""
    if status == Status.DISQUALIFIED:
        return Barrier.DISQUALIFIED
    if not tournament.is_open:
        return Barrier.OVER
    if user.is_guest:
        return Barrier.GUEST
    if user.is_banned or not user.is_active:
        return Barrier.BANNED
    if is_outsider and status is None:
        return Barrier.MEMBERS
    return Barrier.LATE if status is None and not tournament.takes_entries else None


class OwnEntry(Region, Struct, frozen=True):
    template = "tournaments/regions/own_entry.html"
    blanks = ("code", "table_code", "place")
    code: str
    # A barrier, "free", or what `_EntrantRow.situation` gives.
    situation: str
    begun: bool
    table_code: str = ""
    place: int = 0
    # The rounds that were drawn without them.
    missed: tuple[int, ...] = ()
    closes_with: int = 0

    @property
    def refusal(self) -> object:
        return Barrier(self.situation).label if self.situation in Barrier.values else ""


class _EntrantRow(NamedTuple):
    entrant_id: int
    status: str
    call: str
    # Of their latest table in the tournament.
    table_code: str | None
    table_stage: str | None
    table_round: int | None
    # The code of the table where they sit now, of any kind.
    seated_at: str | None
    in_another: bool

    @property
    def situation(self) -> str:
        if self.table_stage in (None, Stage.CLOSED):
            if self.status != Status.PLAYING:
                return self.status
            if self.in_another:
                return "busy"
            return "elsewhere" if self.seated_at else "waiting"
        if self.seated_at == self.table_code:
            return "at_table"
        return "held" if self.call == Entrant.Call.HELD else "left"


def own_entries(
    tournament: Tournament, scores: Scores, user_ids: Collection[int]
) -> dict[int, OwnEntry]:
    columns = ("pk", "status", "call", "table__game__code", "table__game__stage", "table__round")
    rows = tournament.entrants.filter(user__in=user_ids).values_list(
        "user", *columns, "user__seat__table__code", in_another(tournament)
    )
    entries, shown = {user_id: _EntrantRow(*rest) for user_id, *rest in rows}, {}
    outside = outsiders(tournament, user_ids)
    played = {line.player: line.rounds.keys() for line in scores.standings}
    for user in User.objects.filter(pk__in=user_ids).only("is_guest", "is_active", "banned_until"):
        entry = entries.get(user.pk)
        barred = barrier(tournament, user, entry.status if entry else None, user.pk in outside)
        situation = str(barred or (entry.situation if entry else "free"))
        sat = {*played.get(entry.entrant_id, ()), entry.table_round} if entry else set()
        missed = () if barred else (n for n in range(1, tournament.round + 1) if n not in sat)
        shown[user.pk] = OwnEntry(
            tournament.code,
            situation,
            bool(tournament.round),
            (entry.table_code or "") if entry and situation == "at_table" else "",
            scores.places.get(entry.entrant_id, 0) if entry else 0,
            tuple(missed),
            tournament.entry_closes_with,
        )
    return shown
