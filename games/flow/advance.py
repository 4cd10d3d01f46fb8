"""The one way in: a state and a command give the next state and what happened."""

from games.flow import kept_seats, leaving, newcomers, seating
from games.flow.commands import (
    Adjourn,
    Avoid,
    Command,
    Convene,
    Intent,
    KeepSeats,
    Pardon,
    Refusal,
    RefusedError,
    Remove,
    Rename,
    Request,
    RestartClock,
    Return,
    Sit,
    Timeout,
    Withdraw,
)
from games.flow.requests import apply_request
from games.flow.state import Stage, TableState
from games.flow.step import Step
from games.flow.timeouts import apply_timeout
from games.flow.timing import Timing


def advance(
    state: TableState, command: Command, now: float, next_seed: str, timing: Timing
) -> Step:
    """Raises RefusedError or IllegalMoveError, and then nothing has changed."""
    if state.stage is Stage.CLOSED:
        raise RefusedError(Refusal.TABLE_CLOSED)
    step = Step(state, now, next_seed)
    match command:
        case (
            Request(user_id, intent=Intent.LEAVE | Intent.QUIT)
            | Remove(user_id)
            | Avoid(user_id, wanted=True)
        ) if state.is_queued(user_id):
            newcomers.leave_the_queue(step, user_id)
        case Request():
            apply_request(step, command)
        case Sit():
            newcomers.arrive(step, command.occupant, command.seat)
        case Withdraw():
            leaving.withdraw(step, command.user_id)
        case KeepSeats():
            seating.keep_seats(step, command.host_id, command.user_ids)
        case Rename():
            seating.rename(step, command.user_id, command.name, command.guest, command.mark)
        case Convene():
            kept_seats.convene(step, command.occupants)
        case Return():
            kept_seats.take_back(step, command.user_id)
        case Adjourn():
            leaving.adjourn(step)
        case Remove():
            if command.seq not in (None, state.seq):
                raise RefusedError(Refusal.STALE)
            leaving.remove(step, seating.own_seat(state, command.user_id), command.departure)
        case Pardon():
            leaving.pardon(step, command.user_id)
        case Avoid():
            seat = seating.own_seat(state, command.user_id)
            leaving.avoid(step, seat, command.other_id, command.wanted)
        case Timeout():
            apply_timeout(step, command, timing)
    newcomers.seat_the_queue(step)
    if isinstance(command, RestartClock) or _waits_for(step.state) != _waits_for(state):
        delay = command.delay if isinstance(command, Convene) else 0
        step.update(due_at=now + delay + timing.wait(step.state, now), version=state.version + 1)
    elif step.state is not state:
        step.update(version=state.version + 1)
    return step


def _waits_for(state: TableState) -> object:
    """Equal for two states in which the same wait goes on."""
    if state.turn is None:
        company = len(state.occupants), len(state.people), state.is_called
        return state.stage_seq, company, state.awaits_rematch, state.is_deserted
    # Both buried cards are one decision.
    deal = state.current_deal
    decision = (deal.phase, len(deal.bids), len(deal.plays))
    return state.stage_seq, decision, state.occupant(state.turn).moves_by_itself, state.is_called
