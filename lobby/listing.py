"""The lobby's lists, read in a fixed number of queries however busy the site is."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models.functions import Lower

from games import tables
from games.flow.state import Stage, TableRatings, TableState
from games.models import Table
from lobby.regions import Count, Online, OnlinePlayer, OpenTables, PlayingTables, Sitter, TableRow
from ratings import ledger
from ratings.ledger import table_ratings
from ratings.models import Rating
from realtime.presence import online_users
from realtime.regions import Region

OPEN_TABLES_SHOWN = 40
PLAYING_TABLES_SHOWN = 20
PLAYERS_SHOWN = 100


@dataclass(frozen=True)
class Listing:
    open_tables: OpenTables
    playing_tables: PlayingTables
    online: Online
    tables_playing: int
    people_online: int
    ratings: Mapping[int, Rating]

    def regions(self, viewer_id: int) -> dict[str, Region]:
        """For one of the viewers that it was loaded for."""
        rating = self.ratings[viewer_id].value
        open_tables = OpenTables(tuple(row.seen_with(rating) for row in self.open_tables.rows))
        return {
            "open": open_tables,
            "playing": self.playing_tables,
            "online": self.online,
            "playing_count": Count("playing", self.tables_playing),
            "online_count": Count("online", self.people_online),
        }


def open_rows(also_rate: Collection[int]) -> tuple[dict[Table, TableRow], dict[int, Rating]]:
    """Public tables between sessions, longest waiting first, and the ratings as they stand now."""
    waiting = Table.objects.filter(private=False, stage=Stage.WAITING).order_by("due_at")
    states = tables.readable(waiting[:OPEN_TABLES_SHOWN])
    seated = [pk for state in states.values() for pk in table_ratings.account_ids(state.seats)]
    ratings = ledger.current([*seated, *also_rate])
    rows = {
        table: _row(table, state, table_ratings.before_play(state.options, state.seats, ratings))
        for table, state in states.items()
    }
    return rows, ratings


def load_listing(viewer_ids: Collection[int]) -> Listing:
    playing = Table.objects.filter(private=False, stage__in=[Stage.DEAL, Stage.RESULT])
    states = tables.readable(playing.order_by("-pk")[:PLAYING_TABLES_SHOWN])
    online = online_users().filter(is_guest=False, is_active=True)
    people = online.order_by(Lower("username")).values_list("pk", "username", "seat__table")
    shown, people_online = list(people[:PLAYERS_SHOWN]), online.count()
    waiting, ratings = open_rows([*viewer_ids, *(pk for pk, _, _ in shown)])
    return Listing(
        OpenTables(tuple(waiting[table] for table in sorted(waiting, key=lambda table: table.pk))),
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
