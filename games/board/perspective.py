"""The table as one viewer may see it."""

from games.access import Role, chat_refusal, role_at
from games.board.deal_view import DealView, ShownCards, shown_cards
from games.chat import ChatRefusal
from games.engine import Phase, seat_view
from games.engine.pules import Pules
from games.engine.seats import BySeat, TableSeat, table_seats
from games.engine.shuffle import commitment
from games.engine.tally import Tally
from games.flow.commands import Refusal
from games.flow.options import Help, PublicOptions
from games.flow.state import Occupant, Stage, TableRatings, TableState
from games.flow.timing import Timing
from games.offers import Vacancy, refusal_to_join
from realtime.viewers import Viewer


class Perspective(DealView, frozen=True):
    """An allow-list: the deal and the seed stay out."""

    code: str
    viewer: Viewer
    role: Role
    options: PublicOptions
    stage: Stage
    # Whether the rest describes a session that has just ended, rather than the table as it is.
    ended: bool
    # That session was a match, and was played to its end.
    completes_match: bool
    # Everyone who played it is still here.
    can_rematch: bool
    tally: Tally
    ratings: TableRatings
    session_id: int | None
    deal_id: int | None
    commitment: str
    has_free_seat: bool
    # A free seat, or one that a computer player would give up.
    has_room: bool
    # Those who wait for the deal to end, and whether the viewer is one.
    newcomers: tuple[str, ...]
    is_queued: bool
    computers: tuple[tuple[TableSeat, str], ...]
    may_send_computers_away: bool
    # Why the viewer cannot sit down.
    join_refusal: Refusal | None
    awaited: tuple[str, ...]
    # The viewer has clicked on, at the table as it is now.
    is_ready: bool
    is_solo: bool
    sits_out: bool
    would_quit: bool
    leaves_cards: bool
    chat_refusal: ChatRefusal | None
    # The ids of the players who have no page open at the table.
    offline: frozenset[int]

    @property
    def me(self) -> Occupant | None:
        return super().me if self.role is Role.SEATED else None

    @property
    def moment(self) -> str:
        if self.ended:
            return "ended"
        if self.turn is not None:
            return super().moment
        return "starting" if self.stage is Stage.WAITING and all(self.players) else self.stage

    @property
    def may_concede(self) -> bool:
        own = self.own_cards
        if own is None or own.seat is None:
            return False
        return own.phase is Phase.PLAYING and own.seat == own.declarer

    @property
    def may_have_hints(self) -> bool:
        return self.is_solo and not self.newcomers and self.options.help is not Help.NONE

    @property
    def open_pules(self) -> Pules:
        return Pules(size=self.options.seats) if self.ended else self.tally.pules


def perspective(
    code: str,
    state: TableState,
    viewer: Viewer,
    timing: Timing,
    now: float,
    offline: frozenset[int] = frozenset(),
) -> Perspective:
    role, seat = role_at(state, viewer.user_id), state.seat_of(viewer.user_id)
    players, ratings, ended = state.seats, state.ratings, False
    if state.ending and (former := _seat_in_summary(state, viewer.user_id, role)) is not None:
        players, ratings, seat, ended = state.ending.players, state.ending.ratings, former, True
    shows_session = ended or (state.in_session and role is not Role.SHUT_OUT)
    deal = state.deal if shows_session else None
    clock = timing.clock(state)
    return Perspective(
        code=code,
        viewer=viewer,
        role=role,
        seat=seat,
        options=state.options.public,
        stage=state.stage,
        seq=state.seq,
        ended=ended,
        completes_match=ended and state.ending is not None and state.ending.completes_match,
        can_rematch=_can_rematch(state),
        players=players,
        names=BySeat(player.name if player else "" for player in players),
        cards=seat_view(deal, state.hand_of(seat), state.tally.pules) if deal else None,
        shown=shown_cards(deal, state.claimed_tricks) if deal else ShownCards(),
        turn=state.turn if deal else None,
        tally=state.tally if shows_session else Tally.blank(state.options.seats),
        recent=state.recent if shows_session else (),
        ratings=ratings,
        session_id=state.session_id if shows_session else None,
        deal_id=state.deal_id if deal else None,
        commitment=commitment(state.seed),
        has_free_seat=state.stage is Stage.WAITING and not state.is_full,
        has_room=state.room > 0,
        newcomers=tuple(newcomer.name for newcomer in state.queue),
        is_queued=state.is_queued(viewer.user_id),
        computers=state.computers,
        may_send_computers_away=state.may_send_computers_away,
        join_refusal=(
            refusal_to_join(viewer, Vacancy.at(code, state))
            if not state.in_session or (state.room and role is not Role.SEATED)
            else Refusal.TABLE_FULL
        ),
        awaited=tuple(person.name for person in state.awaited),
        is_ready=role is Role.SEATED and seat is not None and state.occupant(seat).ready,
        is_solo=state.is_solo,
        sits_out=state.sits_out(seat),
        would_quit=state.would_quit(seat),
        leaves_cards=state.leaves_cards(seat),
        clock=clock,
        time_left=max(0.0, state.due_at - now) if clock else 0.0,
        chat_refusal=chat_refusal(state, viewer),
        offline=offline,
    )


def _seat_in_summary(state: TableState, user_id: int, role: Role) -> TableSeat | None:
    """The viewer's seat in the ended session, while its summary is theirs to read."""
    for seat in table_seats(state.options.seats):
        if not state.ending or (player := state.ending.players[seat]).user_id != user_id:
            continue
        if role is Role.DEPARTED:
            return seat
        if player.departure is None and state.seat_of(user_id) == seat:
            me = state.occupant(seat)
            has_asked_for_rematch = me.ready and state.awaits_rematch and _can_rematch(state)
            return seat if me.reads_summary or has_asked_for_rematch else None
    return None


def _can_rematch(state: TableState) -> bool:
    if not (state.ending and state.ending.completes_match and state.is_full):
        return False
    return [p.user_id for p in state.ending.players] == [p.user_id for p in state.occupants]
