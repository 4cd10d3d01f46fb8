"""Gets a round's entrants into their seats, and out of them."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games import tables
from games.bots import Level
from games.engine import Rules
from games.flow.commands import Adjourn, Intent, RefusedError, Remove, Request, Return
from games.flow.options import Help, Options, Pace, Plan
from games.flow.seating import COMPUTER_NAMES
from games.flow.state import Departure, Occupant, Stage
from games.models import Seat, Table
from notifications.sending import notify
from tournaments.models import Entrant, RoundTable, Tournament
from tournaments.online.timing import timing

Call = Entrant.Call


def open_table(drawn: RoundTable) -> None:
    entrants = Entrant.objects.filter(pk__in=filter(None, drawn.players))
    elsewhere = Seat.objects.filter(user__in=entrants.values("user"))
    for user_id in elsewhere.values_list("user", flat=True):
        _ask_to_get_up(user_id)
    # Refused if someone sits down elsewhere at this very moment, and then it is tried again.
    with suppress(RefusedError), transaction.atomic():
        tournament = drawn.tournament.locked()
        row = RoundTable.objects.filter(pk=drawn.pk, opened=False)
        if tournament.stage != Tournament.Stage.PLAYING or not row.exists():
            return
        by_id = {entrant.pk: entrant for entrant in entrants.select_related("user__seat")}
        calls = {pk: _call(entrant) for pk, entrant in by_id.items()}
        occupants = [
            _occupant(by_id[pk], calls[pk]) if pk else _computer(seat)
            for seat, pk in enumerate(drawn.players)
        ]
        delay = timing().per_table * (drawn.number - 1)
        game = tables.convene(_options(tournament, occupants), occupants, delay.total_seconds())
        row.update(opened=True, game=game)
        for call in filter(None, set(calls.values())):
            called = entrants.filter(pk__in=[pk for pk in calls if calls[pk] == call])
            called.update(call=call, call_at=timezone.now())
        if held := [by_id[pk].user_id or 0 for pk in calls if calls[pk] == Call.HELD]:
            url, lasts = tournament.get_absolute_url(), timedelta(minutes=tournament.minutes)
            notify(held, "tournament_waits", drawn.pk, url, lasts=lasts, name=tournament.name)


def bring(entrant: Entrant) -> None:
    """Give someone the seat that is held for them, as soon as they are free to take it."""
    assert entrant.user_id is not None
    if not _ask_to_get_up(entrant.user_id):
        return
    with transaction.atomic():
        entrant.tournament.locked()
        held = Entrant.objects.filter(pk=entrant.pk, call=Call.HELD)
        if (game_id := held.values_list("table__game", flat=True).first()) is None:
            return
        try:
            tables.act(game_id, Return(entrant.user_id))
        except RefusedError:
            held.update(call="", call_at=None)
        else:
            held.update(call=Call.TO_TABLE, call_at=timezone.now())


def vacate(entrant: Entrant) -> None:
    """The stand-in plays their cards to the round's end."""
    if entrant.user_id and entrant.table and is_seated(entrant):
        tables.unseat(entrant.user_id, Departure.LEFT)


def is_seated(entrant: Entrant) -> bool:
    game_id = entrant.table.game_id if entrant.table else None
    return Seat.objects.filter(user=entrant.user_id, table=game_id or 0).exists()


def adjourn(table: RoundTable) -> None:
    assert table.game_id is not None
    with suppress(RefusedError):
        tables.act(table.game_id, Adjourn())


def _ask_to_get_up(user_id: int) -> bool:
    """From another table, and never as a quitter: a deal with people is finished first."""
    for table, state in tables.readable(Table.objects.filter(seats__user=user_id)).items():
        if state.keeps_seats:
            continue
        # With no seat, they are in its queue.
        if (
            (seat := state.seat_of(user_id)) is None
            or state.stage is not Stage.DEAL
            or state.is_solo
        ):
            with suppress(RefusedError):
                tables.act(table.pk, Remove(user_id, Departure.LAST_DEAL, state.seq))
        elif not state.occupant(seat).last_deal:
            with suppress(RefusedError):
                tables.act(table.pk, Request(user_id, state.seq, Intent.LAST_DEAL))
    return not Seat.objects.filter(user=user_id).exists()


def _call(entrant: Entrant) -> str:
    """Empty for one who has been banned, or has gone, since the draw."""
    user = entrant.user
    if not user or user.is_banned or not user.is_active or entrant.status != Entrant.Status.PLAYING:
        return ""
    return Call.HELD if hasattr(user, "seat") else Call.TO_TABLE


def _occupant(entrant: Entrant, call: str) -> Occupant:
    departure = None if call == Call.TO_TABLE else Departure.IDLE
    mark = entrant.user.mark if entrant.user else ""
    return Occupant(str(entrant), entrant.user_id, departure=departure, mark=mark, awaited=True)


def _computer(seat: int) -> Occupant:
    return Occupant(COMPUTER_NAMES[seat], computer=Level.BASIC.value, ready=True)


def _options(tournament: Tournament, occupants: list[Occupant]) -> Options:
    assert tournament.round_ends_at is not None
    plan = Plan(
        deals=tournament.deals,
        reserved=tuple(occupant.user_id for occupant in occupants),
        help=Help.NONE,
        ends_at=tournament.round_ends_at.timestamp(),
        keeps_seats=True,
    )
    return Options(
        rules=Rules(tournament.rules),
        pace=Pace(tournament.pace),
        private=not tournament.public,
        rated=tournament.rated,
        seats=len(occupants),
        maza_zole=tournament.maza_zole,
        plan=plan,
    )
