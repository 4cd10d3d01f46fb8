"""A tournament as its page shows it to everyone. It is worked out once for each change."""

from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from typing import Any

from django.db.models import Count, Max, Q, Sum
from django.urls import reverse

from ratings.pages.sessions import sheet_url
from tournaments.models import RoundTable, Tournament
from tournaments.pages import reporting
from tournaments.pages.regions import (
    Figures,
    Podium,
    PrizeRow,
    Prizes,
    Report,
    SeatRow,
    StandingRow,
    Standings,
    Status,
    TableCard,
    Tables,
    Winner,
)
from tournaments.rules.standings import Standing
from tournaments.scores import Naming, Scores

Stage = Tournament.Stage
PODIUM_PLACES = 3
# However many share them.
MOST_ON_PODIUM = 6
ZOLE_PLACES = 3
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
    prizes: Prizes
    report: Report


def load(tournament: Tournament, naming: Naming = Naming.FOR_STRANGERS) -> Overview:
    return _overview(tournament, naming, *_stamps(tournament))


def scores_of(tournament: Tournament, naming: Naming = Naming.FOR_STRANGERS) -> Scores:
    return _scores(tournament, naming, results_stamp(tournament))


def names_at(table: RoundTable, naming: Naming) -> list[str]:
    """Of a real table, whose every change is a new version of its tournament."""
    tournament = table.tournament
    players = _scores(tournament, naming, _real_stamp(tournament)).players
    if not players.keys() >= set(table.players):
        players = Scores.of(tournament, naming).players
    return [players[pk].name if pk in players else "?" for pk in table.players]


def names_on_sheet(table: RoundTable, naming: Naming) -> list[str]:
    names = names_at(table, naming)
    return [names[seat] for seat in table.present]


def results_stamp(tournament: Tournament) -> str:
    """Differs whenever its entrants, seats or results do."""
    return _stamps(tournament)[0]


def _real_stamp(tournament: Tournament) -> str:
    return f"{tournament.code}.{tournament.version}"


def _stamps(tournament: Tournament) -> tuple[str, str]:
    """Of its results, and of all that its page shows."""
    if not tournament.online:
        return _real_stamp(tournament), _real_stamp(tournament)
    # An online table writes only its own row, so that tables never wait for each other.
    progress = tournament.tables.filter(round=tournament.round).aggregate(
        deals=Sum("deals_played"),
        opened=Count("pk", filter=Q(opened=True)),
        finished=Count("pk", filter=Q(finished=True)),
    )
    results = f"{tournament.code}.{tournament.version}.{progress['finished']}"
    return results, f"{results}.{progress['opened']}.{progress['deals']}"


@lru_cache(maxsize=CACHED)
def _overview(tournament: Tournament, naming: Naming, results: str, stamp: str) -> Overview:
    scores = _scores(tournament, naming, results)
    # The report is for the paper, even at the desk.
    hides = any(player.is_hidden for player in scores.players.values())
    told = _scores(tournament, Naming.FOR_STRANGERS, results) if hides else scores
    return Overview(
        stamp,
        scores,
        _status(tournament),
        _podium(tournament, scores),
        _standings(tournament, naming, results),
        tables_of(tournament, tournament.round, scores),
        prizes_of(scores),
        Report(reporting.report(tournament, told) if has_winners(tournament, scores) else ()),
    )


@lru_cache(maxsize=CACHED)
def _scores(tournament: Tournament, naming: Naming, stamp: str) -> Scores:
    return Scores.of(tournament, naming)


@lru_cache(maxsize=CACHED)
def _standings(tournament: Tournament, naming: Naming, stamp: str) -> Standings:
    return standings_of(_scores(tournament, naming, stamp))


def standings_of(scores: Scores, rounds: range = range(0)) -> Standings:
    """With a pair of columns for each of the `rounds`."""
    rows, has_results = [], bool(scores.tables)
    lines = {line.player: line for line in scores.standings}
    for pk in (*lines, *scores.disqualified):
        player, line = scores.players[pk], lines.get(pk)
        place, figures = "–", (Figures(),) * (1 + len(rounds))
        if line and line.has_played:
            each = (line.rounds.get(number) for number in rounds)
            place = str(line.place)
            figures = (
                Figures.of(line.big_points, line.points),
                *(Figures.of(*own) if own else Figures() for own in each),
            )
        rows.append(
            StandingRow(
                place * has_results,
                player.name,
                player.has_profile,
                player.status,
                figures * has_results,
                player.town,
            )
        )
    return Standings(tuple(rows), len(rows), has_results, rounds, tuple(scores.missing))


def prizes_of(scores: Scores) -> Prizes:
    def row(line: Standing[Any], name: str, detail: str) -> PrizeRow:
        return PrizeRow(line.place, name, float(line.big_points), line.points, line.zoles, detail)

    def own(line: Standing[int]) -> PrizeRow:
        return row(line, scores.players[line.player].name, scores.players[line.player].town)

    return Prizes(
        tuple(
            row(team.total, team.total.player, ", ".join(own(one).name for one in team.members))
            for team in scores.teams
            if team.total.has_played
        ),
        tuple((name, tuple(map(own, lines))) for name, lines in scores.categories.items()),
        tuple(own(line) for line in scores.most_zoles if line.place <= ZOLE_PLACES),
    )


def tables_of(tournament: Tournament, round_number: int, scores: Scores) -> Tables:
    rows = list(
        tournament.tables.filter(round=round_number)
        .annotate(game_code=Max("game__code"), session=Max("game__sessions"))
        .order_by("number")
    )
    if not scores.players.keys() >= {pk for row in rows for pk in row.players if pk}:
        # Someone was admitted and seated after the scores were read.
        scores = Scores.of(tournament, Naming.FOR_STRANGERS)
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
            (Figures.of(big.get(seat), row.points[seat]) if _has_points(row, seat) else Figures(),),
        )
        for seat, name in enumerate(scores.names(row.players))
    )
    in_play = not row.finished and tournament.is_open and (row.opened or row.deals_played)
    deal = min(row.deals_played + 1, tournament.deals) if in_play else 0
    return TableCard(
        row.number, seats, deal, tournament.deals, row.finished, url, tournament.online
    )


def _has_points(row: RoundTable, seat: int) -> bool:
    return bool(row.points) and (bool(row.points[seat]) or seat not in row.absent)


def _status(tournament: Tournament) -> Status:
    moments = {
        Stage.PLANNED: tournament.starts_at if tournament.online else None,
        Stage.PLAYING: tournament.round_ends_at,
        Stage.BREAK: tournament.due_at,
    }
    moment = moments.get(Stage(tournament.stage))
    until = str(round(moment.timestamp())) if moment else ""
    stands_still = tournament.stage == Stage.PLAYING and not moment
    left = tournament.clock_left
    left = timedelta(minutes=tournament.minutes) if left is None else left
    return Status(
        tournament.online,
        str(tournament.stage),
        tournament.round,
        tournament.rounds,
        until,
        tournament.too_few,
        tournament.reason,
        tournament.code,
        round(left.total_seconds()) if stands_still else None,
        stands_still and tournament.clock_left is not None,
    )


def has_winners(tournament: Tournament, scores: Scores) -> bool:
    """Not while a table's result is being corrected."""
    return tournament.stage == Stage.FINISHED and not scores.missing


def _podium(tournament: Tournament, scores: Scores) -> Podium:
    best = scores.standings[:MOST_ON_PODIUM] if has_winners(tournament, scores) else []
    return Podium(
        tuple(
            Winner(
                line.place, scores.players[line.player].name, float(line.big_points), line.points
            )
            for line in best
            if line.place <= PODIUM_PLACES and line.has_played
        )
    )
