"""Starting and ending rounds. Each function raises RefusedError, and then nothing has changed.

Each takes the round that the organiser's page showed, so that a double click acts once.
"""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from tournaments import draw
from tournaments.files.results import MOST_ROUNDS
from tournaments.models import DeskAct, Entrant, RoundTable, Sheet, Tournament
from tournaments.real.results import follow_results
from tournaments.refusals import MovedOnError, RefusedError
from tournaments.rules import seating
from tournaments.scores import Scores

Stage = Tournament.Stage


@transaction.atomic
def draw_next(tournament: Tournament, seen: int, by: User) -> None:
    """A round beyond those that were planned is added to the plan."""
    tournament = _as_seen(tournament, seen)
    _require_results(tournament)
    playing = tournament.entrants.filter(status=Entrant.Status.PLAYING)
    order = draw.order(tournament, set(playing.values_list("pk", flat=True)))
    if not (seats := seating.seat(order, seating.Leftover(tournament.leftover))):
        raise RefusedError(_("A round needs at least three players."))
    if seen >= MOST_ROUNDS:
        raise RefusedError(_("That cannot be done right now."))
    if tournament.teams_apart:
        seats = seating.keep_apart(seats, Scores.of(tournament).team_of)
    terms = {"rules": tournament.rules, "stakes": tournament.stakes, "deals": tournament.deals}
    sheets = Sheet.objects.bulk_create(Sheet(**terms) for _table in seats)
    tournament.change(rounds=max(tournament.rounds, seen + 1))
    draw.begin_round(
        tournament,
        [
            RoundTable(players=players, sheet=sheet)
            for players, sheet in zip(seats, sheets, strict=True)
        ],
    )
    tournament.acts.create(by=by, kind=DeskAct.Kind.DRAW, round=tournament.round)


@transaction.atomic
def start_clock(tournament: Tournament, seen: int, by: User) -> None:
    """From where it was paused, if it was."""
    tournament = _as_seen(tournament, seen)
    if tournament.stage == Stage.PLAYING and not tournament.round_ends_at:
        left = tournament.clock_left
        left = timedelta(minutes=tournament.minutes) if left is None else left
        tournament.change(round_ends_at=timezone.now() + left, clock_left=None)


@transaction.atomic
def pause_clock(tournament: Tournament, seen: int, by: User) -> None:
    tournament = _as_seen(tournament, seen)
    if tournament.round_ends_at:
        left = max(tournament.round_ends_at - timezone.now(), timedelta())
        tournament.change(round_ends_at=None, clock_left=left)


@transaction.atomic
def reset_clock(tournament: Tournament, seen: int, by: User) -> None:
    _as_seen(tournament, seen).change(round_ends_at=None, clock_left=None)


def may_take_back(tournament: Tournament) -> bool:
    tables = tournament.tables.filter(round=tournament.round)
    begun = tables.filter(finished=True) | tables.filter(deals_played__gt=0)
    return tournament.stage == Stage.PLAYING and not begun.exists()


@transaction.atomic
def take_back(tournament: Tournament, seen: int, by: User) -> None:
    """Undo a round's seating before any deal is written, as when someone has just walked in."""
    tournament = _as_seen(tournament, seen)
    if not may_take_back(tournament):
        raise RefusedError(_("Play has begun in this round, so its seats stay."))
    _drop_last_round(tournament, by)


def is_imported(tournament: Tournament) -> bool:
    """Whether its last round came from a file, and so can come from one again."""
    seated_here = tournament.tables.filter(round=tournament.round, sheet__isnull=False)
    return tournament.stage == Stage.BREAK and not seated_here.exists()


@transaction.atomic
def remove_imported(tournament: Tournament, seen: int, by: User) -> None:
    """For a file that had a wrong round or a wrong player."""
    tournament = _as_seen(tournament, seen)
    if not is_imported(tournament):
        raise RefusedError(_("Play has begun in this round, so its seats stay."))
    _drop_last_round(tournament, by)


@transaction.atomic
def finish(tournament: Tournament, seen: int, by: User) -> None:
    tournament = _as_seen(tournament, seen)
    _require_results(tournament)
    if not seen:
        raise RefusedError(_("That cannot be done right now."))
    tournament.change(stage=Stage.FINISHED, round_ends_at=None, clock_left=None)
    tournament.acts.create(by=by, kind=DeskAct.Kind.FINISH)


@transaction.atomic
def delete(tournament: Tournament) -> None:
    """Nothing is left to do if it is gone already."""
    if latest := Tournament.objects.select_for_update().filter(pk=tournament.pk).first():
        Sheet.objects.filter(table__tournament=latest).delete()
        latest.delete()


def _drop_last_round(tournament: Tournament, by: User) -> None:
    tournament.acts.create(by=by, kind=DeskAct.Kind.TAKE_BACK, round=tournament.round)
    tournament.change(round_ends_at=None, clock_left=None)
    Sheet.objects.filter(table__tournament=tournament, table__round=tournament.round).delete()
    tournament.tables.filter(round=tournament.round).delete()
    draw.note_latest_tables(left := list(tournament.tables.all()))
    if left:
        tournament.change(round=left[-1].round)
        follow_results(tournament)
    else:
        tournament.change(round=0, stage=Stage.PLANNED)


def _as_seen(tournament: Tournament, seen: int) -> Tournament:
    tournament = tournament.locked()
    if tournament.round != seen or tournament.stage == Stage.CALLED_OFF:
        raise MovedOnError
    return tournament


def _require_results(tournament: Tournament) -> None:
    """Of an earlier round too, whose sheet the organiser may be mending."""
    unfinished = list(tournament.tables.filter(finished=False))
    if numbers := [str(table.number) for table in unfinished if table.round == unfinished[0].round]:
        problem = _("These tables of round %(round)s have no result yet: %(numbers)s.")
        raise RefusedError(problem % {"round": unfinished[0].round, "numbers": ", ".join(numbers)})
