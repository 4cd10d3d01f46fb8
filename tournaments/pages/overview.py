"""A tournament as its page shows it to everyone. It is worked out once for each change."""

from dataclasses import dataclass
from functools import lru_cache

from django.db.models import Count, Max, Q, Sum
from django.urls import reverse

from ratings.pages.sessions import sheet_url
from tournaments.models import RoundTable, Tournament
from tournaments.pages.regions import (
    Figures,
    Podium,
    SeatRow,
    StandingRow,
    Standings,
    Status,
    TableCard,
    Tables,
    Winner,
)
from tournaments.scores import Scores

Stage = Tournament.Stage
PODIUM_PLACES = 3
# However many share them.
MOST_ON_PODIUM = 6
CACHED = 32


@dataclass(frozen=True)
class Overview:
    # Differs whenever anything here does.
    stamp: str
    scores: Scores
    status: Status
    podium: Podium
    standings: Standings
    tables: Tables


def load(tournament: Tournament) -> Overview:
    return _overview(tournament, *_stamps(tournament))


def scores_of(tournament: Tournament) -> Scores:
    return _scores(tournament, _stamps(tournament)[0])


def _stamps(tournament: Tournament) -> tuple[str, str]:
    """Of its results, and of all that its page shows."""
    # An online table writes only its own row, so that tables never wait for each other.
    progress = tournament.tables.filter(round=tournament.round).aggregate(
        deals=Sum("deals_played"),
        opened=Count("pk", filter=Q(opened=True)),
        finished=Count("pk", filter=Q(finished=True)),
    )
    results = f"{tournament.code}.{tournament.version}.{progress['finished']}"
    return results, f"{results}.{progress['opened']}.{progress['deals']}"


@lru_cache(maxsize=CACHED)
def _overview(tournament: Tournament, results_stamp: str, stamp: str) -> Overview:
    scores, standings = _scores(tournament, results_stamp), _standings(tournament, results_stamp)
    tables = tables_of(tournament, tournament.round, scores)
    return Overview(
        stamp, scores, _status(tournament), _podium(tournament, scores), standings, tables
    )


@lru_cache(maxsize=CACHED)
def _scores(tournament: Tournament, stamp: str) -> Scores:
    return Scores.of(tournament)


@lru_cache(maxsize=CACHED)
def _standings(tournament: Tournament, stamp: str) -> Standings:
    return standings_of(_scores(tournament, stamp))


def standings_of(scores: Scores, rounds: int = 0) -> Standings:
    """With a pair of columns for each of the first `rounds`."""
    rows, has_results = [], bool(scores.tables)
    for line in scores.standings:
        player = scores.players[line.player]
        each = (line.rounds.get(number) for number in range(1, rounds + 1))
        figures = (
            Figures.of(line.big_points, line.points),
            *(Figures.of(*own) if own else Figures() for own in each),
        )
        place = str(line.place) if has_results else ""
        rows.append(
            StandingRow(
                place, player.name, player.has_profile, player.status, figures * has_results
            )
        )
    for player in scores.disqualified.values():
        blank = (Figures(),) * (1 + rounds) * has_results
        rows.append(
            StandingRow("–" * has_results, player.name, player.has_profile, player.status, blank)
        )
    return Standings(tuple(rows), len(rows), has_results, rounds)


def tables_of(tournament: Tournament, round_number: int, scores: Scores) -> Tables:
    rows = list(
        tournament.tables.filter(round=round_number)
        .annotate(game_code=Max("game__code"), session=Max("game__sessions"))
        .order_by("number")
    )
    if not scores.players.keys() >= {pk for row in rows for pk in row.players if pk}:
        # Someone was admitted and seated after the scores were read.
        scores = Scores.of(tournament)
    cards = tuple(
        _card(tournament, row, _url(tournament, row, row.game_code, row.session), scores)
        for row in rows
    )
    return Tables(tournament.code, round_number, tournament.round, cards)


def _url(
    tournament: Tournament, row: RoundTable, game_code: str | None, session: int | None
) -> str:
    if not tournament.online:
        place = [tournament.code, row.round, row.number]
        return reverse("tournaments:table", args=place) if row.sheet_id else ""
    if row.finished:
        if not (session and row.deals_played):
            return ""
        return sheet_url(session, with_key=not tournament.public)
    return reverse("games:table", args=[game_code]) if game_code and tournament.public else ""


def _card(tournament: Tournament, row: RoundTable, url: str, scores: Scores) -> TableCard:
    big = dict(enumerate(row.result.big_points)) if row.finished else {}
    seats = tuple(
        SeatRow(
            name or "",
            seat in row.absent,
            (Figures.of(big.get(seat), row.points[seat]) if row.points else Figures(),),
        )
        for seat, name in enumerate(scores.names(row.players))
    )
    in_play = not row.finished and tournament.is_open and (row.opened or row.deals_played)
    deal = min(row.deals_played + 1, tournament.deals) if in_play else 0
    return TableCard(
        row.number, seats, deal, tournament.deals, row.finished, url, tournament.online
    )


def _status(tournament: Tournament) -> Status:
    moments = {
        Stage.PLANNED: tournament.starts_at if tournament.online else None,
        Stage.PLAYING: tournament.round_ends_at,
        Stage.BREAK: tournament.due_at,
    }
    moment = moments.get(Stage(tournament.stage))
    until = str(round(moment.timestamp())) if moment else ""
    return Status(
        tournament.online,
        str(tournament.stage),
        tournament.round,
        tournament.rounds,
        until,
        tournament.too_few,
        tournament.reason,
    )


def _podium(tournament: Tournament, scores: Scores) -> Podium:
    best = scores.standings[:MOST_ON_PODIUM] if tournament.stage == Stage.FINISHED else []
    return Podium(
        tuple(
            Winner(
                line.place, scores.players[line.player].name, float(line.big_points), line.points
            )
            for line in best
            if line.place <= PODIUM_PLACES and line.rounds
        )
    )
