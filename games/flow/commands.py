"""What can be asked of a table, and why it may refuse."""

from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from games.engine.moves import Move
from games.engine.seats import TableSeat
from games.flow.state import Departure, Occupant


class Intent(StrEnum):
    MOVE = "move"
    CLAIM = "claim"
    READY = "ready"
    LAST_DEAL = "last_deal"
    STAY = "stay"
    BACK = "back"
    LEAVE = "leave"
    QUIT = "quit"
    ADD_COMPUTERS = "add_computers"
    SEND_AWAY = "send_away"
    START_NOW = "start_now"
    QUICK = "quick"
    CALM = "calm"


@dataclass(frozen=True)
class Request:
    """A seated person's click, made while they saw `seq`."""

    user_id: int
    seq: int
    intent: Intent
    move: Move | None = None
    level: str = ""
    entropy: str = ""
    # Of the computer player to send away.
    seat: int = 0


@dataclass(frozen=True)
class Sit:
    occupant: Occupant
    # None takes the first free seat.
    seat: TableSeat | None = None


@dataclass(frozen=True)
class Remove:
    """Unseat someone who has gone or is banned."""

    user_id: int
    departure: Departure
    # If given, only while the table is still as it was then.
    seq: int | None = None


@dataclass(frozen=True)
class Pardon:
    """The ban that took someone from this session was undone."""

    user_id: int


@dataclass(frozen=True)
class Withdraw:
    """Someone who sits alone goes to another table. Their deal with the computer is dropped."""

    user_id: int


@dataclass(frozen=True)
class KeepSeats:
    """For people whom a seated person invites."""

    host_id: int
    user_ids: tuple[int, ...]


@dataclass(frozen=True)
class Rename:
    """A guest has signed up, a moderator has replaced a nick, or a player has chosen a mark."""

    user_id: int
    name: str
    guest: bool = False
    mark: str = ""


@dataclass(frozen=True)
class Convene:
    """Fill all the seats of a plan that keeps them. Whoever cannot come yet has a departure."""

    occupants: tuple[Occupant, ...]
    # Seconds that their browsers may wait to be called, by which the first deal may wait too.
    delay: float = 0


@dataclass(frozen=True)
class Return:
    """Take back a seat that was kept."""

    user_id: int


@dataclass(frozen=True)
class Adjourn:
    """Bring a plan's time limit forward to now."""


@dataclass(frozen=True)
class Avoid:
    """One seated person begins to ignore another, or stops."""

    user_id: int
    other_id: int
    wanted: bool


@dataclass(frozen=True)
class Timeout:
    """The wait that began at `seq` is over. `moves` is a computer's choice for the seat in turn."""

    seq: int
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class RestartClock:
    """Give the wait afresh, after an outage."""


Command: TypeAlias = (
    Request
    | Sit
    | Remove
    | Pardon
    | Withdraw
    | KeepSeats
    | Rename
    | Convene
    | Return
    | Adjourn
    | Avoid
    | Timeout
    | RestartClock
)


class Refusal(StrEnum):
    STALE = "stale"
    NOT_NOW = "not_now"
    NOT_SEATED = "not_seated"
    ALREADY_SEATED = "already_seated"
    SITTING_OUT = "sitting_out"
    RESERVED = "reserved"
    TABLE_FULL = "table_full"
    TABLE_CLOSED = "table_closed"
    DEAL_IN_PROGRESS = "deal_in_progress"
    BANNED = "banned"
    IGNORED = "ignored"
    TOO_OFTEN = "too_often"
    GUEST = "guest"


class RefusedError(Exception):
    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal.value)
        self.refusal = refusal
