"""The one way in: a state and a command give the next state and what happened."""

from games.engine.deal import Phase
from games.engine.moves import Action, Move
from games.flow import dealing, seating
from games.flow.commands import (
    Command,
    Intent,
    Refusal,
    RefusedError,
    Remove,
    Request,
    RestartClock,
    Sit,
    Timeout,
)
from games.flow.events import Lapse, Mover, News
from games.flow.state import Departure, Stage, TableState
from games.flow.step import Step
from games.flow.timing import Timing

MISSES_IN_DEAL_TO_BE_AWAY = 2
# Passed deals take one decision each, so without this three sleepers would pass for ever.
MISSES_IN_A_ROW_TO_BE_AWAY = 3
# A click on the result screen may arrive this long after the next deal, its cards unseen.
CROSSING_SECONDS = 2


def advance(
    state: TableState, command: Command, now: float, next_seed: str, timing: Timing
) -> Step:
    """Raises RefusedError or IllegalMoveError, and then nothing has changed."""
    if state.stage is Stage.CLOSED:
        raise RefusedError(Refusal.TABLE_CLOSED)
    step = Step(state, now, next_seed)
    match command:
        case Request():
            _request(step, command)
        case Sit():
            seating.sit(step, command.occupant, command.seat)
            seating.call_the_roll(step)
        case Remove():
            _go(step, _seat_of(state, command.user_id), command.departure)
        case Timeout():
            _timeout(step, command, timing)
    if isinstance(command, RestartClock) or _waits_for(step.state) != _waits_for(state):
        step.update(due_at=now + timing.wait(step.state, now))
    if step.state is not state:
        step.update(version=state.version + 1)
    return step


def _waits_for(state: TableState) -> object:
    """Equal for two states in which the same wait goes on."""
    if state.turn is None:
        return state.stage_seq, len(state.occupants)
    # Both buried cards are one decision.
    deal = state.current_deal
    decision = (deal.phase, len(deal.bids), len(deal.plays))
    return state.stage_seq, decision, state.occupant(state.turn).moves_by_itself


def _seat_of(state: TableState, user_id: int) -> int:
    if (seat := state.seat_of(user_id)) is None:
        raise RefusedError(Refusal.NOT_SEATED)
    return seat


def _request(step: Step, request: Request) -> None:
    state = step.state
    seat = _seat_of(state, request.user_id)
    saw_this_stage = state.stage_seq <= request.seq <= state.seq
    if request.intent in (Intent.MOVE, Intent.READY, Intent.ADD_COMPUTERS) and not saw_this_stage:
        raise RefusedError(Refusal.STALE)
    # A value sent before this deal's commitment was shown would prove nothing.
    if saw_this_stage and request.entropy:
        step.update_seat(seat, entropy=request.entropy)
    step.update_seat(seat, misses_in_a_row=0)

    match request.intent:
        case Intent.MOVE if request.move and state.stage is Stage.DEAL:
            _move(step, seat, request.move, request.seq)
        case Intent.READY if state.stage is not Stage.DEAL:
            step.update_seat(seat, ready=True, reads_summary=False)
            dealing.deal_if_all_ready(step)
        case Intent.ADD_COMPUTERS:
            seating.add_computers(step, request.level)
            seating.call_the_roll(step, except_seat=seat)
            dealing.deal_if_all_ready(step)
        case Intent.LAST_DEAL | Intent.STAY if state.in_session:
            _call_last_deal(step, seat, request.intent is Intent.LAST_DEAL)
        case Intent.BACK:
            _come_back(step, seat)
        case Intent.LEAVE | Intent.QUIT:
            _leave(step, seat, request.intent, saw_this_stage)
        case _:
            raise RefusedError(Refusal.NOT_NOW)


def _move(step: Step, seat: int, move: Move, seq: int) -> None:
    # Conceding needs no turn, so the others' cards do not outdate it.
    if seq != step.state.seq and move.action is not Action.CONCEDE:
        raise RefusedError(Refusal.STALE)
    _come_back(step, seat)
    dealing.make_move(step, seat, move, Mover.PERSON)


def _come_back(step: Step, seat: int) -> None:
    if step.state.occupant(seat).away:
        step.update_seat(seat, away=False)
        step.announce(News.BACK, seat)


def _call_last_deal(step: Step, seat: int, wanted: bool) -> None:
    if step.state.occupant(seat).last_deal != wanted:
        step.update_seat(seat, last_deal=wanted)
        step.announce(News.LAST_DEAL if wanted else News.STAYS, seat)


def _leave(step: Step, seat: int, intent: Intent, saw_this_stage: bool) -> None:
    state = step.state
    if state.is_committed:
        # Only a click on the warning quits; a late "Atslēgties" must not become an offence.
        if intent is not Intent.QUIT or not saw_this_stage:
            raise RefusedError(Refusal.DEAL_IN_PROGRESS)
        step.blame(seat, Lapse.QUIT)
        _go(step, seat, Departure.QUIT)
        return
    crossed_the_deal = not saw_this_stage and step.now - state.stage_began_at < CROSSING_SECONDS
    if state.stage is Stage.DEAL and not crossed_the_deal:
        step.blame(seat, Lapse.LEFT_BIDDING)
    _go(step, seat, Departure.LEFT)


def _go(step: Step, seat: int, departure: Departure) -> None:
    seating.depart(step, seat, departure)
    if not step.state.is_committed:
        seating.clear_departed(step)


def _timeout(step: Step, timeout: Timeout, timing: Timing) -> None:
    state = step.state
    if timeout.seq != state.seq or step.now < state.due_at:
        raise RefusedError(Refusal.STALE)
    if state.turn is not None and state.occupant(state.turn).moves_by_itself:
        _move_for(step, state.turn, timeout.moves)
    elif state.turn is not None and timing.clock(state):
        _miss(step, state.turn)
        _move_for(step, state.turn, timeout.moves)
    elif state.is_full and not (state.in_session and state.is_solo):
        dealing.deal_next(step)
    else:
        for seat, occupant in enumerate(state.seats):
            if occupant and occupant.is_person:
                _go(step, seat, Departure.IDLE)


def _miss(step: Step, seat: int) -> None:
    occupant = step.state.occupant(seat)
    in_deal, in_a_row = occupant.misses_in_deal + 1, occupant.misses_in_a_row + 1
    away = in_deal >= MISSES_IN_DEAL_TO_BE_AWAY or in_a_row >= MISSES_IN_A_ROW_TO_BE_AWAY
    step.update_seat(seat, misses_in_deal=in_deal, misses_in_a_row=in_a_row, away=away)
    step.blame(seat, Lapse.MISS)
    step.announce(News.AWAY if away else News.MISSED, seat)


def _move_for(step: Step, seat: int, moves: tuple[Move, ...]) -> None:
    standing_in = step.state.occupant(seat).is_person
    if standing_in and step.state.current_deal.phase is Phase.BIDDING:
        # A stand-in never risks a contract on someone else's name.
        moves = (Move(Action.BID, "pass"),)
    for move in moves:
        dealing.make_move(step, seat, move, Mover.STAND_IN if standing_in else Mover.COMPUTER)
