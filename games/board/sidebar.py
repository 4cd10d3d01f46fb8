"""What stands around the field: the table's terms, the score sheet and the chat's form."""

from msgspec import Struct

from games import wording
from games.board.chat import ChatRule
from games.board.perspective import Perspective
from games.board.sheet import Sheet
from games.flow.options import PublicOptions
from games.flow.state import Unrated
from games.tables import timing
from realtime.regions import Region


class Terms(Region, Struct, frozen=True):
    template = "games/board/terms.html"
    options: PublicOptions
    is_solo: bool
    unrated: Unrated | None
    watching: bool

    @property
    def seconds(self) -> int:
        return round(timing().per_decision(self.options.pace))

    @property
    def why_unrated(self) -> object:
        return self.unrated and wording.UNRATED[self.unrated]


class Commitment(Region, Struct, frozen=True):
    template = "games/board/commitment.html"
    blanks = ("commitment", "deal_id")
    commitment: str
    # The deal on the table, which the commitment before this one was for.
    deal_id: int | None


def sidebar(view: Perspective) -> dict[str, Region]:
    # The table is no longer solo once its one person has left, but their summary is of such a game.
    was_solo = view.ended and sum(bool(each and each.is_person) for each in view.players) == 1
    is_solo = view.is_solo or was_solo
    return {
        "terms": Terms(view.options, is_solo, view.ratings.unrated, view.seat is None),
        "sheet": Sheet.of(view.names, view.recent, view.tally, view.session_id, ended=view.ended),
        "commitment": Commitment(view.commitment, view.deal_id),
        "chat_rule": ChatRule(view.chat_refusal),
    }
