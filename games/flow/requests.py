"""What a seated person's click does."""

from games.engine.moves import Action, Move
from games.engine.seats import TableSeat
from games.flow import dealing, leaving, newcomers, seating
from games.flow.commands import (
    Intent,
    Refusal,
    RefusedError,
    Request,
)
from games.flow.events import Lapse, Mover, News
from games.flow.state import Departure, Stage
from games.flow.step import Step

# A click on the result screen may arrive this long after the next deal, its cards unseen.
CROSSING_SECONDS = 2
# Calling the last deal and taking it back. The frame shows any further change of mind.
LAST_DEAL_NEWS = 2
_FOR_ONE_STAGE = (Intent.MOVE, Intent.READY, Intent.ADD_COMPUTERS, Intent.SEND_AWAY)


def apply_request(step: Step, request: Request) -> None:
    state = step.state
    seat = seating.own_seat(state, request.user_id)
    saw_this_stage = state.stage_seq <= request.seq <= state.seq
    if request.intent in _FOR_ONE_STAGE and not saw_this_stage:
        raise RefusedError(Refusal.STALE)
    # A value sent before this deal's commitment was shown would prove nothing. The first one
    # stands, or a click that changes nothing else could still force a write.
    if saw_this_stage and request.entropy and not state.occupant(seat).entropy:
        step.update_seat(seat, entropy=request.entropy)
    step.update_seat(seat, misses_in_a_row=0, awaited=False)

    is_leaving = request.intent in (Intent.LEAVE, Intent.QUIT)
    if state.stage is Stage.RESULT and state.occupant(seat).away and not is_leaving:
        _come_back(step, seat)
        if not step.state.awaits_return:
            leaving.conclude_deal(step)
        if not step.state.in_session:
            return

    match request.intent:
        case Intent.MOVE if request.move and state.stage is Stage.DEAL:
            _move(step, seat, request.move, request.seq)
        case Intent.CLAIM if state.stage is Stage.DEAL:
            if request.seq != state.seq:
                raise RefusedError(Refusal.STALE)
            _come_back(step, seat)
            dealing.claim(step, seat)
        case Intent.QUICK | Intent.CALM if state.is_solo:
            step.update_seat(seat, quick=request.intent is Intent.QUICK)
        case Intent.READY if state.stage is not Stage.DEAL:
            step.update_seat(seat, ready=True, reads_summary=False)
            dealing.deal_if_all_ready(step)
        case Intent.ADD_COMPUTERS:
            seating.add_computers(step, request.level)
            seating.call_the_roll(step, except_seat=seat)
            dealing.deal_if_all_ready(step)
        case Intent.SEND_AWAY:
            newcomers.send_away(step, seat, request.seat)
        case Intent.START_NOW:
            newcomers.start_now(step, seat)
        case Intent.LAST_DEAL | Intent.STAY if state.in_session and not state.keeps_seats:
            _call_last_deal(step, seat, request.intent is Intent.LAST_DEAL)
        case Intent.BACK:
            _come_back(step, seat)
        case Intent.LEAVE | Intent.QUIT:
            _leave(step, seat, request.intent, saw_this_stage)
        case _:
            raise RefusedError(Refusal.NOT_NOW)


def _move(step: Step, seat: TableSeat, move: Move, seq: int) -> None:
    # Conceding needs no turn, so the others' cards do not outdate it.
    if seq != step.state.seq and move.action is not Action.CONCEDE:
        raise RefusedError(Refusal.STALE)
    _come_back(step, seat)
    dealing.make_move(step, seat, move, Mover.PERSON)


def _come_back(step: Step, seat: TableSeat) -> None:
    if step.state.occupant(seat).away:
        step.update_seat(seat, away=False)
        step.announce(News.BACK, seat)


def _call_last_deal(step: Step, seat: TableSeat, wanted: bool) -> None:
    if (occupant := step.state.occupant(seat)).last_deal != wanted:
        step.update_seat(seat, last_deal=wanted, last_deal_changes=occupant.last_deal_changes + 1)
        if occupant.last_deal_changes < LAST_DEAL_NEWS:
            step.announce(News.LAST_DEAL if wanted else News.STAYS, seat)


def _leave(step: Step, seat: TableSeat, intent: Intent, saw_this_stage: bool) -> None:
    state = step.state
    if state.would_quit(seat):
        # Only a click on the warning quits; a late "Atslēgties" must not become an offence.
        if intent is not Intent.QUIT or not saw_this_stage:
            raise RefusedError(Refusal.DEAL_IN_PROGRESS)
        # At a kept seat the misses that led here were this absence's one strike.
        if not (state.keeps_seats and state.occupant(seat).away):
            step.blame(seat, Lapse.QUIT)
        leaving.get_up(step, seat, Departure.QUIT)
        return
    if state.leaves_cards(seat):
        # The page that sent this had not yet said that the cards would be played.
        if not saw_this_stage:
            raise RefusedError(Refusal.STALE)
        if not (state.keeps_seats and state.occupant(seat).away):
            step.blame(seat, Lapse.LEFT_BIDDING)
    elif state.stage is Stage.DEAL and not state.sits_out(seat):
        crossed = not saw_this_stage and 0 <= step.now - state.stage_began_at < CROSSING_SECONDS
        if not crossed:
            step.blame(seat, Lapse.LEFT_BIDDING)
    leaving.get_up(step, seat, Departure.LEFT)
