"""The table as one viewer may see it."""

from msgspec import Struct

from games.access import Role, chat_refusal, role_at
from games.chat import ChatRefusal
from games.engine import Contract, SeatView, seat_view
from games.engine.pules import Pules
from games.engine.rules import SEATS
from games.engine.shuffle import commitment
from games.engine.tally import DealResult, Tally
from games.flow.state import Occupant, Options, Stage, TableRatings, TableState
from games.flow.timing import Timing
from realtime.viewers import Viewer

# Clockwise from the viewer.
PLACES = ("bottom", "left", "right")


class Perspective(Struct, frozen=True):
    """An allow-list, like the engine's SeatView: the deal and the seed stay out."""

    code: str
    viewer: Viewer
    role: Role
    seat: int | None
    options: Options
    stage: Stage
    seq: int
    # Whether the rest describes a session that has just ended, rather than the table as it is.
    ended: bool
    players: tuple[Occupant | None, ...]
    cards: SeatView | None
    tally: Tally
    recent: tuple[DealResult, ...]
    standing: TableRatings
    session_id: int | None
    deal_id: int | None
    commitment: str
    has_free_seat: bool
    awaited: tuple[str, ...]
    is_solo: bool
    is_committed: bool
    # The countdown's full length and what is left of it, in seconds.
    clock: float | None
    time_left: float
    chat_refusal: ChatRefusal | None

    @property
    def me(self) -> Occupant | None:
        if self.role is not Role.SEATED or self.seat is None:
            return None
        return self.players[self.seat]

    @property
    def turn(self) -> int | None:
        return self.cards.turn if self.cards else None

    @property
    def is_my_turn(self) -> bool:
        return self.turn is not None and self.turn == self.seat

    @property
    def result(self) -> DealResult | None:
        """The result of the deal on the table, once it is over."""
        return self.recent[-1] if self.cards and self.cards.turn is None else None

    @property
    def shows_played_deal(self) -> bool:
        """Whether the table shows the result of a deal that was not passed."""
        return self.result is not None and self.result.outcome.contract is not Contract.PASSED

    @property
    def open_pules(self) -> Pules:
        return Pules() if self.ended else self.tally.pules

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name if player else "" for player in self.players)

    def place(self, seat: int) -> str:
        return PLACES[(seat - (self.seat or 0)) % len(SEATS)]


def perspective(
    code: str, state: TableState, viewer: Viewer, timing: Timing, now: float
) -> Perspective:
    role, seat = role_at(state, viewer.user_id), state.seat_of(viewer.user_id)
    players, standing, ended = state.seats, state.standing, False
    if state.ending and (former := _seat_in_summary(state, viewer.user_id, role)) is not None:
        players, standing, seat, ended = state.ending.players, state.ending.standing, former, True
    shows_session = ended or (state.in_session and role is not Role.SHUT_OUT)
    deal = state.deal if shows_session else None
    clock = timing.clock(state)
    return Perspective(
        code=code,
        viewer=viewer,
        role=role,
        seat=seat,
        options=state.options,
        stage=state.stage,
        seq=state.seq,
        ended=ended,
        players=players,
        cards=seat_view(deal, seat, state.tally.pules) if deal else None,
        tally=state.tally if shows_session else Tally(),
        recent=state.recent if shows_session else (),
        standing=standing,
        session_id=state.session_id if shows_session else None,
        deal_id=state.deal_id if deal else None,
        commitment=commitment(state.seed),
        has_free_seat=state.stage is Stage.WAITING and not state.is_full,
        awaited=tuple(person.name for person in state.awaited),
        is_solo=state.is_solo,
        is_committed=state.is_committed,
        clock=clock,
        time_left=max(0.0, state.due_at - now) if clock else 0.0,
        chat_refusal=chat_refusal(state, viewer),
    )


def _seat_in_summary(state: TableState, user_id: int, role: Role) -> int | None:
    """The viewer's seat in the ended session, while its summary is theirs to read."""
    for seat, player in enumerate(state.ending.players if state.ending else ()):
        if player.user_id != user_id:
            continue
        stayed = player.departure is None and state.seat_of(user_id) == seat
        if role is Role.DEPARTED or (stayed and state.occupant(seat).reads_summary):
            return seat
    return None
