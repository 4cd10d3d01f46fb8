"""Everything that a table knows, as one immutable value.

It is stored as JSON, so a new field needs a default and an old one keeps its name.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from games.engine.deal import Deal, Phase
from games.engine.rules import Rules
from games.engine.tally import DealResult, Tally


class Pace(StrEnum):
    FAST = "fast"
    NORMAL = "normal"
    RELAXED = "relaxed"


class Stage(StrEnum):
    WAITING = "waiting"
    DEAL = "deal"
    RESULT = "result"
    CLOSED = "closed"


class Departure(StrEnum):
    LEFT = "left"
    LAST_DEAL = "last_deal"
    QUIT = "quit"
    AWAY = "away"
    IDLE = "idle"
    REMOVED = "removed"


class Unrated(StrEnum):
    COMPUTER = "computer"
    GUEST = "guest"
    PRIVATE = "private"
    GAP = "gap"


@dataclass(frozen=True)
class Options:
    rules: Rules = Rules.PM
    pace: Pace = Pace.NORMAL
    private: bool = False
    # Only a private table has the choice.
    rated: bool = True
    # The first deal explains each step.
    coached: bool = False


@dataclass(frozen=True)
class Occupant:
    name: str
    user_id: int | None = None
    # The level of a computer player; empty for a person.
    computer: str = ""
    guest: bool = False
    ready: bool = False
    # Stayed on when a session ended, and has not yet put its summary away.
    reads_summary: bool = False
    last_deal: bool = False
    misses_in_deal: int = 0
    misses_in_a_row: int = 0
    away: bool = False
    # Set while the stand-in finishes the deal of someone who has gone.
    departure: Departure | None = None
    # The browser's share in the next shuffle.
    entropy: str = ""

    @property
    def is_person(self) -> bool:
        return self.user_id is not None

    @property
    def moves_by_itself(self) -> bool:
        return not self.is_person or self.away or self.departure is not None


@dataclass(frozen=True)
class TableRatings:
    """What a table shows of ratings, by seat and in thousandths. The ratings app supplies it."""

    unrated: Unrated | None = None
    # Before this session's change.
    ratings: tuple[int | None, ...] = (None, None, None)
    annulled: tuple[bool, ...] = (False, False, False)
    # Provisional during a session and final in its Ending; empty before the first played deal.
    changes: tuple[int, ...] = ()
    # The game points that the ratings predicted.
    expected: tuple[int, ...] = ()
    # Gains that `changes` leaves out, because their owners quit or were annulled.
    forfeited: tuple[int, ...] = (0, 0, 0)


@dataclass(frozen=True)
class Ending:
    """The session that has just ended, kept on show until the next one starts."""

    players: tuple[Occupant, ...]
    at: float
    standing: TableRatings = TableRatings()


@dataclass(frozen=True)
class TableState:
    options: Options
    # The secret behind the next shuffle.
    seed: str
    stage: Stage = Stage.WAITING
    seats: tuple[Occupant | None, ...] = (None, None, None)
    # `version` counts every change. `seq` counts only those that outdate a move, so that a
    # neighbour's click on "Pēdējā partija" does not spoil it.
    version: int = 0
    seq: int = 0
    stage_seq: int = 0
    stage_began_at: float = 0.0
    due_at: float = 0.0
    deal: Deal | None = None
    tally: Tally = Tally()
    # Only the sheet's last lines, so that a move costs the same however long the session.
    recent: tuple[DealResult, ...] = ()
    standing: TableRatings = TableRatings()
    ending: Ending | None = None
    # Cards to deal first instead of a shuffle.
    preset: Deal | None = None
    session_id: int | None = None
    deal_id: int | None = None

    @cached_property
    def occupants(self) -> tuple[Occupant, ...]:
        return tuple(occupant for occupant in self.seats if occupant)

    @cached_property
    def people(self) -> tuple[Occupant, ...]:
        return tuple(occupant for occupant in self.occupants if occupant.is_person)

    @property
    def is_full(self) -> bool:
        return all(self.seats)

    @cached_property
    def is_solo(self) -> bool:
        """One person with two computer players, whom no clock hurries."""
        return self.is_full and len(self.people) == 1

    @cached_property
    def awaited(self) -> tuple[Occupant, ...]:
        """Those who have not answered the roll call before a full table's first deal."""
        calling = self.stage is Stage.WAITING and self.is_full
        return tuple(person for person in self.people if calling and not person.ready)

    @property
    def in_session(self) -> bool:
        return self.stage in (Stage.DEAL, Stage.RESULT)

    @cached_property
    def is_committed(self) -> bool:
        """Whether the bidding is over, so that leaving now is quitting."""
        return self.stage is Stage.DEAL and self.current_deal.phase is not Phase.BIDDING

    @property
    def current_deal(self) -> Deal:
        if self.deal is None:
            raise LookupError("no cards are dealt")
        return self.deal

    @property
    def turn(self) -> int | None:
        return self.current_deal.turn if self.stage is Stage.DEAL else None

    def occupant(self, seat: int) -> Occupant:
        if (occupant := self.seats[seat]) is None:
            raise LookupError(f"seat {seat} is free")
        return occupant

    def seat_of(self, user_id: int) -> int | None:
        for seat, occupant in enumerate(self.seats):
            if occupant and occupant.user_id == user_id and occupant.departure is None:
                return seat
        return None
