"""The lobby's lists, read in a fixed number of queries however busy the site is."""

from dataclasses import dataclass

from django.db.models.functions import Lower

from games import codec, wording
from games.flow.state import Occupant, Pace, Stage, TableState, Unrated
from games.models import Table
from games.tables import timing
from realtime.presence import online_users
from realtime.regions import Region

OPEN_TABLES_SHOWN = 40
PLAYING_TABLES_SHOWN = 20
PLAYERS_SHOWN = 100


@dataclass(frozen=True)
class TableRow(Region):
    template = "lobby/table_row.html"
    code: str
    rules: str
    pace: Pace
    names: tuple[str, ...]
    computers: tuple[bool, ...]
    unrated: Unrated | None

    @property
    def seats(self) -> list[tuple[str, bool]]:
        """Taken seats first, as in "Niks - ??? - ???"."""
        return sorted(zip(self.names, self.computers, strict=True), key=lambda seat: not seat[0])

    @property
    def has_free_seat(self) -> bool:
        return not all(self.names)

    @property
    def seconds(self) -> int:
        return round(timing().per_decision(self.pace))

    @property
    def why_unrated(self) -> object:
        return self.unrated and wording.UNRATED[self.unrated]


@dataclass(frozen=True)
class OpenTables(Region):
    template = "lobby/open_tables.html"
    rows: tuple[TableRow, ...]


@dataclass(frozen=True)
class PlayingTables(Region):
    template = "lobby/playing_tables.html"
    rows: tuple[TableRow, ...]
    total: int


@dataclass(frozen=True)
class OnlinePlayer(Region):
    template = "lobby/online_player.html"
    name: str
    seated: bool


@dataclass(frozen=True)
class Online(Region):
    template = "lobby/online.html"
    players: tuple[OnlinePlayer, ...]
    total: int

    @property
    def unlisted(self) -> int:
        return self.total - len(self.players)


@dataclass(frozen=True)
class Listing:
    open_tables: OpenTables
    playing_tables: PlayingTables
    online: Online

    def regions(self) -> dict[str, Region]:
        return {"open": self.open_tables, "playing": self.playing_tables, "online": self.online}


def waiting_tables() -> list[tuple[Table, TableState]]:
    """Public tables between sessions, longest waiting first."""
    tables = Table.objects.filter(private=False, stage=Stage.WAITING).order_by("due_at")
    return [(table, codec.decode(table.state)) for table in tables[:OPEN_TABLES_SHOWN]]


def load_listing() -> Listing:
    playing = Table.objects.filter(private=False, stage__in=[Stage.DEAL, Stage.RESULT])
    newest = playing.order_by("-pk").values_list("code", "state")[:PLAYING_TABLES_SHOWN]
    waiting = sorted(waiting_tables(), key=lambda pair: pair[0].pk)
    online = online_users().filter(is_guest=False)
    players = online.order_by(Lower("username")).values_list("username", "seat__table")
    return Listing(
        OpenTables(tuple(_row(table.code, state) for table, state in waiting)),
        PlayingTables(
            tuple(_row(code, codec.decode(state)) for code, state in newest), playing.count()
        ),
        Online(
            tuple(OnlinePlayer(name, bool(table)) for name, table in players[:PLAYERS_SHOWN]),
            online.count(),
        ),
    )


def _row(code: str, state: TableState) -> TableRow:
    seats = [occupant or Occupant("") for occupant in state.seats]
    return TableRow(
        code,
        state.options.rules,
        state.options.pace,
        tuple(occupant.name for occupant in seats),
        tuple(bool(occupant.computer) for occupant in seats),
        state.standing.unrated,
    )
