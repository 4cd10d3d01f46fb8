"""Gives a round's seats, online and around real tables. Call these on a locked tournament."""

import random
from collections.abc import Iterable, Set
from datetime import timedelta

from django.utils import timezone

from tournaments.models import Entrant, RoundTable, Tournament
from tournaments.scores import Scores

lot: random.Random = random.SystemRandom()


def order(tournament: Tournament, entrants: Set[int]) -> list[int]:
    """By lot for the first round, and after it by the standings."""
    if not tournament.round:
        return lot.sample(sorted(entrants), len(entrants))
    return [line.player for line in Scores.of(tournament).standings if line.player in entrants]


def begin_round(tournament: Tournament, tables: list[RoundTable]) -> None:
    """`tables` are new, and know only their players."""
    # In a hall the players must find their seats first, so the desk starts the clock.
    ends_at = timezone.now() + timedelta(minutes=tournament.minutes) if tournament.online else None
    tournament.change(
        stage=Tournament.Stage.PLAYING,
        round=tournament.round + 1,
        round_ends_at=ends_at,
        clock_left=None,
        due_at=None,
    )
    for number, table in enumerate(tables, 1):
        table.tournament, table.round, table.number = tournament, tournament.round, number
    note_latest_tables(RoundTable.objects.bulk_create(tables))


def note_latest_tables(tables: Iterable[RoundTable]) -> None:
    """They come in the order of their rounds."""
    latest = {entrant: table.pk for table in tables for entrant in table.players if entrant}
    Entrant.objects.set_each("table_id", latest)
