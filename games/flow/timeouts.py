"""What happens when a wait is over: a computer's move, a miss, the next deal, or closing."""

from games.engine.deal import Phase
from games.engine.moves import Action, Move
from games.engine.rules import Bid
from games.engine.seats import TableSeat
from games.flow import dealing, leaving
from games.flow.commands import (
    Refusal,
    RefusedError,
    Timeout,
)
from games.flow.events import Lapse, Mover, News
from games.flow.options import Pace
from games.flow.state import Departure
from games.flow.step import Step
from games.flow.timing import Timing

MISSES_IN_DEAL_TO_BE_AWAY = 2
# Passed deals take one decision each, so without this three sleepers would pass for ever.
MISSES_IN_A_ROW_TO_BE_AWAY = 3


def apply_timeout(step: Step, timeout: Timeout, timing: Timing) -> None:
    state = step.state
    if timeout.seq != state.seq or step.now < state.due_at:
        raise RefusedError(Refusal.STALE)
    if state.turn is not None and state.occupant(state.turn).moves_by_itself:
        _move_for(step, state.turn, timeout.moves)
    elif state.turn is not None and state.is_last_trick:
        dealing.make_move(step, state.turn, state.current_deal.legal_moves()[0], Mover.TABLE)
    elif state.is_called:
        # They were promised no clock, so it is no offence: they only make room.
        [seat] = [seat for seat, occupant in state.seated.items() if occupant.is_person]
        leaving.drop_and_go(step, seat, Departure.IDLE)
    elif state.turn is not None and timing.clock(state):
        _miss(step, state.turn)
        _move_for(step, state.turn, timeout.moves)
    elif state.awaits_return:
        leaving.conclude_deal(step)
    elif state.awaits_rematch:
        for seat, occupant in state.seated.items():
            if occupant.is_person and occupant.reads_summary:
                leaving.miss_the_rematch(step, seat)
    elif state.in_session and state.options.pace is Pace.NONE and not state.is_solo:
        leaving.break_up(step)
    elif state.is_full and not (state.in_session and state.is_solo):
        dealing.deal_next(step)
    else:
        for seat, occupant in state.seated.items():
            if occupant.is_person:
                leaving.get_up(step, seat, Departure.IDLE)


def _miss(step: Step, seat: TableSeat) -> None:
    occupant = step.state.occupant(seat)
    in_deal, in_a_row = occupant.misses_in_deal + 1, occupant.misses_in_a_row + 1
    away = in_deal >= MISSES_IN_DEAL_TO_BE_AWAY or in_a_row >= MISSES_IN_A_ROW_TO_BE_AWAY
    step.update_seat(seat, misses_in_deal=in_deal, misses_in_a_row=in_a_row, away=away)
    # An absence from a kept seat is held against its owner only in the deal where it began.
    if in_a_row <= in_deal or not step.state.keeps_seats:
        step.blame(seat, Lapse.MISS)
    step.announce(News.AWAY if away else News.MISSED, seat)


def _move_for(step: Step, seat: TableSeat, moves: tuple[Move, ...]) -> None:
    standing_in = step.state.occupant(seat).is_person
    if standing_in and step.state.current_deal.phase is Phase.BIDDING:
        # A stand-in never risks a contract on someone else's name.
        moves = (Move(Action.BID, Bid.PASS),)
    for move in moves:
        dealing.make_move(step, seat, move, Mover.STAND_IN if standing_in else Mover.COMPUTER)
