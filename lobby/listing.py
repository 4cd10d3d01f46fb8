"""The lobby's lists, read in a fixed number of queries however busy the site is."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Lower
from django.utils.module_loading import import_string
from msgspec.structs import replace

from games import tables
from games.flow.commands import Refusal
from games.flow.state import Occupant, Stage, TableRatings, TableState
from games.models import Participant, Seat, Table
from games.offers import (
    Vacancy,
    computer_game,
    refusal_of_quick_game,
    refusal_to_host,
    refusal_to_join,
)
from lobby.company.whereabouts import online_friends, seen_online
from lobby.regions import (
    Actions,
    Count,
    Friends,
    Online,
    OnlineFriend,
    OnlinePlayer,
    OpenTables,
    PlayingTables,
    Sitter,
    TableRow,
)
from ratings import ledger
from ratings.ledger import table_ratings
from ratings.models import Rating
from realtime.regions import Region
from realtime.viewers import Viewer

OPEN_TABLES_SHOWN = 40
PLAYING_TABLES_SHOWN = 20
PLAYERS_SHOWN = 100
FRIENDS_SHOWN = 30


@dataclass(frozen=True, eq=False)
class OpenTable:
    table: Table
    state: TableState
    row: TableRow
    vacancy: Vacancy

    @property
    def has_room_for_anyone(self) -> bool:
        return self.vacancy.room > len(self.vacancy.expected)


@dataclass(frozen=True)
class Listing:
    open_tables: list[OpenTable]
    playing_tables: PlayingTables
    online: Online
    tables_playing: int
    people_online: int
    ratings: Mapping[int, Rating]
    friends: Mapping[int, list[OnlineFriend]]
    # Their ids, for the viewers and sitters who are in any.
    clubs: Mapping[int, set[int]]

    def rows_for(self, viewer: Viewer) -> tuple[TableRow, ...]:
        """The open tables, for one of the viewers that it was loaded for."""
        rating = self.ratings[viewer.user_id].value
        friend_ids = {friend.user_id for friend in self.friends[viewer.user_id]}
        own_clubs = self.clubs.get(viewer.user_id, set())

        def distance(table: OpenTable) -> tuple[bool, bool]:
            """Friends' tables come first, and then club-mates'."""
            sitters = table.vacancy.sitters
            theirs = (club for pk in sitters if own_clubs for club in self.clubs.get(pk, ()))
            return friend_ids.isdisjoint(sitters), own_clubs.isdisjoint(theirs)

        rows = (offer(table, viewer, rating) for table in sorted(self.open_tables, key=distance))
        # Left out rather than explained, which would tell someone that they are ignored.
        return tuple(row for row in rows if row.refusal is not Refusal.IGNORED)

    def regions(self, viewer: Viewer, *, may_invite: bool = False) -> dict[str, Region]:
        friends = self.friends[viewer.user_id]
        return {
            "open": OpenTables(self.rows_for(viewer)),
            "playing": self.playing_tables,
            "friends": Friends(tuple(friends[:FRIENDS_SHOWN]), len(friends), may_invite),
            "online": self.online,
            "playing_count": Count("playing", self.tables_playing),
            "online_count": Count("online", self.people_online),
        }


def joinable() -> QuerySet[Table]:
    has_people = Exists(Seat.objects.filter(table=OuterRef("pk")))
    return _public().filter(Q(stage=Stage.WAITING) | _computers_hold_seats(), has_people)


def open_tables(also_rate: Collection[int]) -> tuple[list[OpenTable], dict[int, Rating]]:
    """Public tables that people can join, oldest first, and the ratings as they stand now."""
    states = tables.readable(joinable().order_by("pk")[:OPEN_TABLES_SHOWN])
    people = {table: _people_to_come(state) for table, state in states.items()}
    seated = [pk for each in people.values() for pk in table_ratings.account_ids(each)]
    ratings = ledger.current([*seated, *also_rate])
    listed = []
    for table, state in states.items():
        seats = people[table]
        row = _row(table, state, seats, table_ratings.before_play(state.options, seats, ratings))
        listed.append(OpenTable(table, state, row, Vacancy.at(table.code, state)))
    return listed, ratings


def offer(table: OpenTable, viewer: Viewer, rating: int) -> TableRow:
    """Its row as this viewer sees it."""
    if refusal := refusal_to_join(viewer, table.vacancy):
        return replace(table.row, refusal=refusal, is_own=viewer.user_id in table.vacancy.sitters)
    return table.row.seen_with(rating)


def actions_for(viewer: Viewer, own_table: TableState | None) -> Actions:
    return Actions(
        refusal_to_host(viewer, own_table),
        refusal_of_quick_game(viewer),
        computer_game(viewer, own_table),
    )


def load_listing(viewer_ids: Collection[int]) -> Listing:
    playing = _public().filter(~_computers_hold_seats()).exclude(stage=Stage.WAITING)
    states = tables.readable(playing.order_by("-pk")[:PLAYING_TABLES_SHOWN])
    online = seen_online()
    people = online.order_by(Lower("username")).values_list("pk", "username", "seat__table")
    shown, people_online = list(people[:PLAYERS_SHOWN]), online.count()
    waiting, ratings = open_tables([*viewer_ids, *(pk for pk, _, _ in shown)])
    rows = (_row(table, state, state.seats, state.ratings) for table, state in states.items())
    sitters = (pk for table in waiting for pk in table.vacancy.sitters)
    return Listing(
        waiting,
        PlayingTables(tuple(rows)),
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
        online_friends(viewer_ids),
        import_string(settings.CLUBS_OF_PLAYERS)({*viewer_ids, *sitters}),
    )


def _public() -> QuerySet[Table]:
    return Table.objects.filter(private=False, stage__in=[Stage.WAITING, Stage.DEAL, Stage.RESULT])


def _computers_hold_seats() -> Exists:
    playing = Participant.objects.filter(
        session__table=OuterRef("pk"), session__ended_at=None, session__planned_deals=None
    )
    return Exists(playing.exclude(computer=""))


def _people_to_come(state: TableState) -> Sequence[Occupant | None]:
    """The seats as they will be when computer players have given way."""
    if not state.options.computers_give_way:
        return state.seats
    return [*(who for who in state.people if not who.departure), *state.queue]


def _row(
    table: Table, state: TableState, seats: Sequence[Occupant | None], ratings: TableRatings
) -> TableRow:
    sitters = tuple(
        Sitter(who.name, who.is_person, rating)
        for who, rating in zip(seats, ratings.before, strict=True)
        if who
    )
    with_computers = state.options.computers_give_way and bool(state.computers)
    return TableRow(
        table.code, state.options.public, sitters, state.room, ratings.unrated, with_computers
    )
