"""Everything that a table knows, as one immutable value.

It is stored, so any change to its shape needs a new format: see games.tables.state_upgrades.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Self

from games.engine.deal import Deal, Phase
from games.engine.rules import HAND_SIZE
from games.engine.seats import BySeat, HandIndex, TableSeat, table_seats
from games.engine.tally import DealResult, Tally
from games.flow.options import Options


class Stage(StrEnum):
    WAITING = "waiting"
    DEAL = "deal"
    RESULT = "result"
    CLOSED = "closed"


class Departure(StrEnum):
    LEFT = "left"
    LAST_DEAL = "last_deal"
    QUIT = "quit"
    # Away when a deal ended, and not back by the end of its result screen.
    ABANDONED = "abandoned"
    # Banned while holding cards.
    EXPELLED = "expelled"
    # What the first release wrote for ABANDONED. It forfeited nothing, and still does not.
    AWAY = "away"
    IDLE = "idle"
    REMOVED = "removed"
    # Left a match that had deals to come, and so ended it for other people.
    WALKED_OUT = "walked_out"


# Whoever goes in one of these ways forfeits a rating gain, and comes last in a match.
QUITTING = frozenset({Departure.QUIT, Departure.ABANDONED, Departure.EXPELLED})


class Unrated(StrEnum):
    COMPUTER = "computer"
    GUEST = "guest"
    PRIVATE = "private"
    FRIENDLY = "friendly"
    GAP = "gap"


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
    # Only a deal's first few are announced.
    last_deal_changes: int = 0
    # Those at this table whom they have begun to ignore.
    avoids: tuple[int, ...] = ()
    misses_in_deal: int = 0
    misses_in_a_row: int = 0
    away: bool = False
    # Set while the stand-in finishes the deal of someone who has gone.
    departure: Departure | None = None
    # The browser's share in the next shuffle.
    entropy: str = ""
    # Wants short pauses while alone with computer players.
    quick: bool = False
    # The code of the mark that they have chosen, if any.
    mark: str = ""
    # Was given a kept seat, and has done nothing there yet.
    awaited: bool = False

    @property
    def is_person(self) -> bool:
        return self.user_id is not None

    @property
    def moves_by_itself(self) -> bool:
        return not self.is_person or self.away or self.departure is not None


@dataclass(frozen=True)
class Hold:
    """One of the open seats, kept for someone who is invited."""

    user_id: int
    until: float


@dataclass(frozen=True)
class TableRatings:
    """What a table shows of ratings, in thousandths. `games.rater` supplies it."""

    unrated: Unrated | None
    # Before this session's change.
    before: BySeat[int | None]
    annulled: BySeat[bool]
    # Provisional during a session and final in its Ending; empty before the first played deal.
    changes: BySeat[int] = BySeat(())
    # The game points that the ratings predicted.
    expected: BySeat[int] = BySeat(())
    # Gains that `changes` leaves out, because their owners quit or were annulled.
    forfeited: BySeat[int] = BySeat(())
    # Losses to a cheat that the settlement paid back; empty if there were none.
    refunds: BySeat[int] = BySeat(())


@dataclass(frozen=True)
class Ending:
    """The session that has just ended, kept on show until the next one starts."""

    players: BySeat[Occupant]
    at: float
    ratings: TableRatings
    # It was a match, and all its deals were played.
    completes_match: bool = False


@dataclass(frozen=True)
class TableState:
    options: Options
    # The secret behind the next shuffle.
    seed: str
    seats: BySeat[Occupant | None]
    tally: Tally
    ratings: TableRatings
    stage: Stage = Stage.WAITING
    # `version` counts every change. `seq` counts only those that outdate a move, so that a
    # neighbour's click on "Pēdējā partija" does not spoil it.
    version: int = 0
    seq: int = 0
    stage_seq: int = 0
    stage_began_at: float = 0.0
    due_at: float = 0.0
    deal: Deal | None = None
    # How many of the deal's tricks were played out after "Pārējie mani".
    claimed_tricks: int = 0
    # Only the sheet's last lines, so that a move costs the same however long the session.
    recent: tuple[DealResult, ...] = ()
    ending: Ending | None = None
    # How many of the plan's cards have been dealt.
    planned_cards_dealt: int = 0
    # The plan's time limit has passed.
    out_of_time: bool = False
    # Newcomers, who take the computer players' seats when the deal ends.
    queue: tuple[Occupant, ...] = ()
    holds: tuple[Hold, ...] = ()
    session_id: int | None = None
    deal_id: int | None = None
    # Closed because what was stored of it could not be read.
    set_aside: bool = False

    @classmethod
    def empty(cls, options: Options, seed: str) -> Self:
        nobody = BySeat((None,) * options.seats)
        ratings = TableRatings(None, nobody, BySeat((False,) * options.seats))
        return cls(options, seed, nobody, Tally.blank(options.seats), ratings)

    @cached_property
    def seated(self) -> dict[TableSeat, Occupant]:
        pairs = zip(table_seats(self.options.seats), self.seats, strict=True)
        return {seat: occupant for seat, occupant in pairs if occupant}

    @property
    def players(self) -> BySeat[Occupant]:
        """Of a full table."""
        return BySeat(map(self.occupant, table_seats(self.options.seats)))

    @cached_property
    def occupants(self) -> tuple[Occupant, ...]:
        return tuple(occupant for occupant in self.seats if occupant)

    @cached_property
    def people(self) -> tuple[Occupant, ...]:
        return tuple(occupant for occupant in self.occupants if occupant.is_person)

    @cached_property
    def computers(self) -> tuple[tuple[TableSeat, str], ...]:
        """Their seats and names."""
        return tuple((seat, who.name) for seat, who in self.seated.items() if not who.is_person)

    @property
    def is_full(self) -> bool:
        return all(self.seats)

    @cached_property
    def is_solo(self) -> bool:
        """One person with computer players, whom no clock hurries."""
        return self.is_full and len(self.people) == 1

    @property
    def is_called(self) -> bool:
        """Someone waits for the one person here, who therefore has a clock after all."""
        return bool(self.queue) and self.is_solo

    @cached_property
    def room(self) -> int:
        """For how many more people."""
        giving_way = len(self.computers) if self.options.computers_give_way else 0
        return self.seats.count(None) + giving_way - len(self.queue)

    @property
    def may_send_computers_away(self) -> bool:
        """Between deals, but not in mid-match."""
        if self.stage is Stage.RESULT:
            return not (self.options.plan.deals or self.keeps_seats or self.awaits_return)
        return self.stage is Stage.WAITING and not self.keeps_seats

    @property
    def is_quick(self) -> bool:
        return self.is_solo and self.people[0].quick

    @property
    def is_last_trick(self) -> bool:
        """It plays itself, as nobody has a choice in it."""
        return self.stage is Stage.DEAL and len(self.current_deal.tricks) == HAND_SIZE - 1

    @cached_property
    def awaited(self) -> tuple[Occupant, ...]:
        """Those who have not answered the roll call before a full table's first deal."""
        calling = self.stage is Stage.WAITING and self.is_full and not self.keeps_seats
        return tuple(person for person in self.people if calling and not person.ready)

    @property
    def keeps_seats(self) -> bool:
        return self.options.plan.keeps_seats

    @property
    def is_deserted(self) -> bool:
        """Stand-ins play all the kept seats, and nobody reads a result."""
        return self.keeps_seats and all(person.departure for person in self.people)

    @property
    def in_session(self) -> bool:
        return self.stage in (Stage.DEAL, Stage.RESULT)

    @cached_property
    def is_committed(self) -> bool:
        """Whether the bidding is over, so that the deal is played whoever leaves."""
        return self.stage is Stage.DEAL and self.current_deal.phase is not Phase.BIDDING

    @property
    def is_being_played(self) -> bool:
        return self.stage is Stage.DEAL and self.current_deal.phase is Phase.PLAYING

    @property
    def current_deal(self) -> Deal:
        if self.deal is None:
            raise LookupError("no cards are dealt")
        return self.deal

    @cached_property
    def turn(self) -> TableSeat | None:
        hand = self.current_deal.turn if self.stage is Stage.DEAL else None
        return None if hand is None else self.current_deal.lineup.seat_of(hand)

    @property
    def match_is_over(self) -> bool:
        planned = self.options.plan.deals
        return self.out_of_time or (planned is not None and self.tally.deals >= planned)

    @property
    def awaits_rematch(self) -> bool:
        """After a match nobody is dealt in again without asking for it."""
        after_match = self.ending is not None and self.ending.completes_match
        return after_match and self.is_full and any(p.reads_summary for p in self.people)

    @property
    def awaits_return(self) -> bool:
        """Someone was away when the deal ended, and has until the result screen ends."""
        if self.keeps_seats and not self.match_is_over:
            return False
        return self.stage is Stage.RESULT and any(p.away and not p.departure for p in self.people)

    def hand_of(self, seat: TableSeat | None) -> HandIndex | None:
        """In the deal on the table."""
        return self.deal.lineup.hand_of(seat) if self.deal else None

    def sits_out(self, seat: TableSeat | None) -> bool:
        return self.stage is Stage.DEAL and seat is not None and self.hand_of(seat) is None

    def would_quit(self, seat: TableSeat | None) -> bool:
        """Whether leaving now is an offence."""
        return self.is_committed and self.hand_of(seat) is not None

    def leaves_cards(self, seat: TableSeat | None) -> bool:
        """Whether a stand-in would play on for a leaver. A rated deal is never dropped."""
        holds_cards = self.stage is Stage.DEAL and self.hand_of(seat) is not None
        return holds_cards and (
            self.is_committed or self.keeps_seats or self.ratings.unrated is None
        )

    def occupant(self, seat: TableSeat) -> Occupant:
        if (occupant := self.seats[seat]) is None:
            raise LookupError(f"seat {seat} is free")
        return occupant

    def is_queued(self, user_id: int) -> bool:
        return any(newcomer.user_id == user_id for newcomer in self.queue)

    def sits_alone(self, user_id: int) -> bool:
        """Whether they could go at once, and no person would miss them."""
        is_only_person = len(self.people) == 1 and self.seat_of(user_id) is not None
        return is_only_person and not (self.queue or self.keeps_seats)

    def invited(self, now: float) -> tuple[int, ...]:
        """Those for whom a seat is still kept."""
        return tuple(hold.user_id for hold in self.holds if hold.until > now)

    def seat_of(self, user_id: int) -> TableSeat | None:
        for seat, occupant in self.seated.items():
            if occupant.user_id == user_id and occupant.departure is None:
                return seat
        return None
