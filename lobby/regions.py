"""The parts of the lobby's page that its socket keeps up to date."""

from msgspec import Struct
from msgspec.structs import replace

from games import wording
from games.flow.commands import Refusal
from games.flow.options import PublicOptions
from games.flow.state import Unrated
from games.offers import ComputerGame
from games.tables import timing
from ratings.formula import too_far_apart
from realtime.regions import Region


class Sitter(Struct, frozen=True):
    name: str
    is_person: bool
    rating: int | None


class TableRow(Region, Struct, frozen=True, cache_hash=True):
    template = "lobby/table_row.html"
    code: str
    options: PublicOptions
    sitters: tuple[Sitter, ...]
    free_seats: int
    unrated: Unrated | None
    # They hold the free seats, and give them up to people.
    with_computers: bool = False
    # It is rated now, and the viewer's sitting down would end that.
    spoiled: bool = False
    # Why the viewer cannot sit down here.
    refusal: Refusal | None = None
    is_own: bool = False

    @property
    def seats(self) -> tuple[Sitter | None, ...]:
        """Taken seats first, as in "Niks - ??? - ???"."""
        return self.sitters + (None,) * self.free_seats

    @property
    def ratings(self) -> list[int]:
        return [sitter.rating for sitter in self.sitters if sitter.rating is not None]

    @property
    def seconds(self) -> int:
        return round(timing().per_decision(self.options.pace))

    @property
    def why_unrated(self) -> object:
        return self.unrated and wording.UNRATED[self.unrated]

    def seen_with(self, rating: int) -> "TableRow":
        """The row for a viewer with this rating. There are only a few, so all stay cached."""
        if self.unrated is None and too_far_apart([*self.ratings, rating]):
            return replace(self, unrated=Unrated.GAP, spoiled=True)
        return self


class OpenTables(Region, Struct, frozen=True, cache_hash=True):
    template = "lobby/open_tables.html"
    rows: tuple[TableRow, ...]


class PlayingTables(Region, Struct, frozen=True, cache_hash=True):
    template = "lobby/playing_tables.html"
    rows: tuple[TableRow, ...]


class Actions(Region, Struct, frozen=True):
    """The ways to a new table that are open to the viewer."""

    template = "lobby/actions.html"
    refusal_to_host: Refusal | None
    refusal_of_quick_game: Refusal | None
    computer_game: ComputerGame

    @property
    def why_not(self) -> object:
        return self.refusal_to_host and wording.REFUSALS[self.refusal_to_host]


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


class OnlineFriend(Struct, frozen=True):
    user_id: int
    name: str
    seated: bool
    # Empty unless they sit at a public table.
    table_code: str
    takes_invitations: bool


class Friends(Region, Struct, frozen=True):
    template = "lobby/friends/online.html"
    friends: tuple[OnlineFriend, ...]
    online: int
    may_invite: bool
