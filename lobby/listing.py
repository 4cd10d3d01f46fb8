"""The lobby's lists, read in a fixed number of queries however busy the site is."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from django.db.models.functions import Lower
from msgspec import Struct
from msgspec.structs import replace

from games import wording
from games.flow.state import Pace, Stage, TableRatings, TableState, Unrated
from games.models import Table
from games.tables import stored_state, timing
from ratings import ledger, table_ratings
from ratings.formula import too_far_apart
from ratings.models import Rating
from realtime.presence import online_users
from realtime.regions import Region

OPEN_TABLES_SHOWN = 40
PLAYING_TABLES_SHOWN = 20
PLAYERS_SHOWN = 100


class Sitter(Struct, frozen=True):
    name: str
    is_person: bool
    rating: int | None


class TableRow(Region, Struct, frozen=True, cache_hash=True):
    template = "lobby/table_row.html"
    code: str
    rules: str
    pace: Pace
    sitters: tuple[Sitter, ...]
    free_seats: int
    unrated: Unrated | None
    # It is rated now, and the viewer's sitting down would end that.
    spoiled: bool = False

    @property
    def seats(self) -> tuple[Sitter | None, ...]:
        """Taken seats first, as in "Niks - ??? - ???"."""
        return self.sitters + (None,) * self.free_seats

    @property
    def ratings(self) -> list[int]:
        return [sitter.rating for sitter in self.sitters if sitter.rating is not None]

    @property
    def seconds(self) -> int:
        return round(timing().per_decision(self.pace))

    @property
    def why_unrated(self) -> object:
        return self.unrated and wording.UNRATED[self.unrated]

    def seen_with(self, rating: int) -> "TableRow":
        """The row for a viewer with this rating. There are only two, so both stay cached."""
        if self.unrated is None and too_far_apart([*self.ratings, rating]):
            return replace(self, unrated=Unrated.GAP, spoiled=True)
        return self


class OpenTables(Region, Struct, frozen=True, cache_hash=True):
    template = "lobby/open_tables.html"
    rows: tuple[TableRow, ...]


class PlayingTables(Region, Struct, frozen=True, cache_hash=True):
    template = "lobby/playing_tables.html"
    rows: tuple[TableRow, ...]


class Count(Region, Struct, frozen=True):
    """Apart from its list, which changes far less often on a busy site."""

    template = "lobby/count.html"
    of: str
    number: int


class OnlinePlayer(Region, Struct, frozen=True, cache_hash=True):
    template = "lobby/online_player.html"
    name: str
    seated: bool
    rating: int
    annulled: bool


class Online(Region, Struct, frozen=True, cache_hash=True):
    template = "lobby/online.html"
    players: tuple[OnlinePlayer, ...]
    has_more: bool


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
    tables = Table.objects.filter(private=False, stage=Stage.WAITING).order_by("due_at")
    states = {table: stored_state.decode(table.state) for table in tables[:OPEN_TABLES_SHOWN]}
    seated = [pk for state in states.values() for pk in table_ratings.account_ids(state.seats)]
    ratings = ledger.current([*seated, *also_rate])
    rows = {
        table: _row(
            table.code, state, table_ratings.before_play(state.options, state.seats, ratings)
        )
        for table, state in states.items()
    }
    return rows, ratings


def load_listing(viewer_ids: Collection[int]) -> Listing:
    playing = Table.objects.filter(private=False, stage__in=[Stage.DEAL, Stage.RESULT])
    newest = playing.order_by("-pk").values_list("code", "state")[:PLAYING_TABLES_SHOWN]
    states = {code: stored_state.decode(state) for code, state in newest}
    online = online_users().filter(is_guest=False, is_active=True)
    people = online.order_by(Lower("username")).values_list("pk", "username", "seat__table")
    shown, people_online = list(people[:PLAYERS_SHOWN]), online.count()
    waiting, ratings = open_rows([*viewer_ids, *(pk for pk, _, _ in shown)])
    return Listing(
        OpenTables(tuple(waiting[table] for table in sorted(waiting, key=lambda table: table.pk))),
        PlayingTables(tuple(_row(code, state, state.standing) for code, state in states.items())),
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


def _row(code: str, state: TableState, standing: TableRatings) -> TableRow:
    sitters = tuple(
        Sitter(who.name, who.is_person, rating)
        for who, rating in zip(state.seats, standing.ratings, strict=True)
        if who
    )
    options, free_seats = state.options, state.seats.count(None)
    return TableRow(code, options.rules, options.pace, sitters, free_seats, standing.unrated)
