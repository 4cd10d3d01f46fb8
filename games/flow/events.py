"""What happened at a table during one command, for the storage layer to write down."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from games.engine.deal import Deal
from games.engine.moves import Move
from games.engine.seats import BySeat, TableSeat
from games.engine.shuffle import Shuffle
from games.engine.tally import DealResult, Tally
from games.flow.state import Occupant


class Mover(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    STAND_IN = "stand_in"
    # A card that could change nothing: a person's last, or one played out after a claim.
    TABLE = "table"


class Lapse(StrEnum):
    MISS = "miss"
    QUIT = "quit"
    EXPELLED = "expelled"
    LEFT_BIDDING = "left_bidding"


class News(StrEnum):
    """The game's events that the chat carries."""

    SAT = "sat"
    LEFT = "left"
    QUIT = "quit"
    LAST_DEAL = "last_deal"
    STAYS = "stays"
    MISSED = "missed"
    AWAY = "away"
    BACK = "back"
    PICKED = "picked"
    ZOLE = "zole"
    MAZA_ZOLE = "maza_zole"
    GALDS = "galds"
    RONDO = "rondo"
    # A mazā zole that a later player may still overcall, and the zole that does.
    BID_MAZA_ZOLE = "bid_maza_zole"
    OVERCALLED = "overcalled"
    PASSED = "passed"
    PULE = "pule"
    TWO_PULES = "two_pules"
    CONCEDED = "conceded"
    CLAIMED = "claimed"
    WON = "won"
    LOST = "lost"
    VOIDED = "voided"
    MATCH_WON = "match_won"
    SESSION_ENDED = "session_ended"


@dataclass(frozen=True)
class Seated:
    occupant: Occupant


@dataclass(frozen=True)
class Unseated:
    occupant: Occupant


@dataclass(frozen=True)
class Renamed:
    occupant: Occupant


@dataclass(frozen=True)
class SessionStarted:
    players: BySeat[Occupant]


@dataclass(frozen=True)
class SessionEnded:
    players: BySeat[Occupant]
    tally: Tally
    completes_match: bool = False


@dataclass(frozen=True)
class Dealt:
    number: int
    deal: Deal
    shuffle: Shuffle | None


@dataclass(frozen=True)
class Moved:
    number: int
    seat: TableSeat
    move: Move
    mover: Mover


@dataclass(frozen=True)
class DealFinished:
    players: BySeat[Occupant]
    deal: Deal
    result: DealResult
    tally: Tally


@dataclass(frozen=True)
class Lapsed:
    lapse: Lapse
    user_id: int
    seat: TableSeat
    deal: Deal


@dataclass(frozen=True)
class Announced:
    news: News
    subject: Occupant | None = None
    points: int | None = None


Event: TypeAlias = (
    Seated
    | Unseated
    | Renamed
    | SessionStarted
    | SessionEnded
    | Dealt
    | Moved
    | DealFinished
    | Lapsed
    | Announced
)
