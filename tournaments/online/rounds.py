"""The steps from one stage to the next. Each takes the tournament as the director saw it."""

from collections.abc import Callable
from functools import wraps

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone

from games.engine import Rules
from games.models import Table
from notifications import sending
from realtime import presence
from tournaments import draw
from tournaments.models import Entrant, RoundTable, Tournament
from tournaments.online.clashes import in_another
from tournaments.online.timing import timing
from tournaments.rules import seating
from tournaments.scores import Scores

Stage = Tournament.Stage
# To the free, to those who sit at another table, and to those who play in another tournament.
REMINDERS = ("tournament_soon", "tournament_soon_seated", "tournament_soon_busy")


def _once(step: Callable[[Tournament], None]) -> Callable[[Tournament], None]:
    """Do nothing if another process, or a person, has moved the tournament on meanwhile."""

    @wraps(step)
    @transaction.atomic
    def guarded(seen: Tournament) -> None:
        as_seen = Tournament.objects.filter(
            pk=seen.pk, stage=seen.stage, round=seen.round, due_at=seen.due_at
        )
        if tournament := as_seen.select_for_update(no_key=True).first():
            step(tournament)

    return guarded


@_once
def await_start(tournament: Tournament) -> None:
    last_reminder = tournament.starts_at - timing().last_reminder
    is_ahead = timezone.now() < last_reminder
    tournament.change(due_at=last_reminder if is_ahead else tournament.starts_at)


@_once
def begin(tournament: Tournament) -> None:
    """Draw the seats. The tables are opened one by one afterwards."""
    seat = seating.seat_in_fours if Rules(tournament.rules).has_rondo else seating.seat_online
    if seats := seat(draw.order(tournament, _present(tournament))):
        tournament.entrants.exclude(call="").update(call="", call_at=None)
        draw.begin_round(tournament, [RoundTable(players=players) for players in seats])
    elif tournament.round:
        _finish(tournament)
    elif tournament.series_id and not tournament.entrants.exists():
        erase(tournament)
    else:
        tournament.change(stage=Stage.CALLED_OFF, too_few=True, due_at=timezone.now())


@_once
def end(tournament: Tournament) -> None:
    if tournament.round < tournament.rounds:
        tournament.change(stage=Stage.BREAK, due_at=timezone.now() + timing().between_rounds)
    else:
        _finish(tournament)


@_once
def close(tournament: Tournament) -> None:
    """Of one that was called off, once everyone is told."""
    for kind in REMINDERS:
        sending.withdraw(kind, tournament.pk)
    tournament.change(due_at=None)


def erase(tournament: Tournament) -> None:
    Table.objects.filter(pk=tournament.room_id or 0).delete()
    tournament.delete()


def award_places(tournament: Tournament) -> None:
    scores = Scores.of(tournament)
    Entrant.objects.set_each("place", {pk: scores.places.get(pk) for pk in scores.players})


def _finish(tournament: Tournament) -> None:
    # Or someone who never came would be placed above those who played and lost.
    tournament.entrants.filter(table=None).delete()
    award_places(tournament)
    tournament.change(stage=Stage.FINISHED, due_at=None)


def _present(tournament: Tournament) -> set[int]:
    now = timezone.now()
    seen = presence.seen_since(now - timing().present).filter(user=OuterRef("user"))
    entrants = tournament.entrants.filter(
        Exists(seen), ~in_another(tournament), status=Entrant.Status.PLAYING, user__is_active=True
    )
    return set(entrants.exclude(user__banned_until__gt=now).values_list("pk", flat=True))
