"""The lobby's lists, read in a fixed number of queries however busy the site is."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models.functions import Lower
from msgspec.structs import replace

from games import tables
from games.flow.commands import Refusal
from games.flow.state import Stage, TableRatings, TableState
from games.models import Table
from games.offers import Vacancy, computer_game, refusal_to_host, refusal_to_join
from lobby.regions import (
    Actions,
    Count,
    Online,
    OnlinePlayer,
    OpenTables,
    PlayingTables,
    Sitter,
    TableRow,
)
from ratings import ledger
from ratings.ledger import table_ratings
from ratings.models import Rating
from realtime.presence import online_users
from realtime.regions import Region
from realtime.viewers import Viewer

OPEN_TABLES_SHOWN = 40
PLAYING_TABLES_SHOWN = 20
PLAYERS_SHOWN = 100


class OpenTable(NamedTuple):
    table: Table
    row: TableRow
    vacancy: Vacancy


@dataclass(frozen=True)
class Listing:
    open_tables: list[OpenTable]
    playing_tables: PlayingTables
    online: Online
    tables_playing: int
    people_online: int
    ratings: Mapping[int, Rating]

    def regions(self, viewer: Viewer) -> dict[str, Region]:
        """For one of the viewers that it was loaded for."""
        rating = self.ratings[viewer.user_id].value
        rows = (offer(table, viewer, rating) for table in self.open_tables)
        # Left out rather than explained, which would tell someone that they are ignored.
        shown = OpenTables(tuple(row for row in rows if row.refusal is not Refusal.IGNORED))
        return {
            "open": shown,
            "playing": self.playing_tables,
            "online": self.online,
            "playing_count": Count("playing", self.tables_playing),
            "online_count": Count("online", self.people_online),
        }


def open_tables(also_rate: Collection[int]) -> tuple[list[OpenTable], dict[int, Rating]]:
    """Public tables between sessions, longest waiting first, and the ratings as they stand now."""
    waiting = Table.objects.filter(private=False, stage=Stage.WAITING).order_by("due_at")
    states = tables.readable(waiting[:OPEN_TABLES_SHOWN])
    seated = [pk for state in states.values() for pk in table_ratings.account_ids(state.seats)]
    ratings = ledger.current([*seated, *also_rate])
    listed = []
    for table, state in states.items():
        row = _row(table, state, table_ratings.before_play(state.options, state.seats, ratings))
        listed.append(OpenTable(table, row, Vacancy.at(table.code, state)))
    return listed, ratings


def offer(table: OpenTable, viewer: Viewer, rating: int) -> TableRow:
    """Its row as this viewer sees it."""
    if refusal := refusal_to_join(viewer, table.vacancy):
        return replace(table.row, refusal=refusal, is_own=viewer.user_id in table.vacancy.sitters)
    return table.row.seen_with(rating)


def actions_for(viewer: Viewer, own_table: TableState | None) -> Actions:
    return Actions(refusal_to_host(viewer), computer_game(viewer, own_table))


def load_listing(viewer_ids: Collection[int]) -> Listing:
    playing = Table.objects.filter(private=False, stage__in=[Stage.DEAL, Stage.RESULT])
    states = tables.readable(playing.order_by("-pk")[:PLAYING_TABLES_SHOWN])
    online = online_users().filter(is_guest=False, is_active=True)
    people = online.order_by(Lower("username")).values_list("pk", "username", "seat__table")
    shown, people_online = list(people[:PLAYERS_SHOWN]), online.count()
    waiting, ratings = open_tables([*viewer_ids, *(pk for pk, _, _ in shown)])
    return Listing(
        sorted(waiting, key=lambda listed: listed.table.pk),
        PlayingTables(tuple(_row(table, state, state.ratings) for table, state in states.items())),
        Online(
            tuple(
                OnlinePlayer(name, bool(table), ratings[pk].value, ratings[pk].annulled)
                for pk, name, table in shown
            ),
            has_more=people_online > len(shown),
        ),
        playing.count(),
        people_online,
        ratings,
    )


def _row(table: Table, state: TableState, ratings: TableRatings) -> TableRow:
    sitters = tuple(
        Sitter(who.name, who.is_person, ratings.before[seat]) for seat, who in state.seated.items()
    )
    free_seats = state.seats.count(None)
    return TableRow(table.code, state.options.public, sitters, free_seats, ratings.unrated)
