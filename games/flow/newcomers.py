"""People come to a table, and at a public one computer players give way to them.

A newcomer who finds a deal in play waits in the table's queue, and watches.
"""

from games.engine.seats import TableSeat
from games.flow import leaving, seating
from games.flow.commands import Refusal, RefusedError
from games.flow.events import News, Seated, Unseated
from games.flow.state import Occupant, Stage
from games.flow.step import Step


def arrive(step: Step, occupant: Occupant, seat: TableSeat | None) -> None:
    state, user_id = step.state, occupant.user_id
    assert user_id is not None
    if state.seat_of(user_id) is not None or state.is_queued(user_id):
        raise RefusedError(Refusal.ALREADY_SEATED)
    invited = state.invited(step.now)
    if user_id not in invited and 0 < state.room <= len(invited):
        raise RefusedError(Refusal.RESERVED)
    step.update(holds=tuple(hold for hold in state.holds if hold.user_id != user_id))
    if not state.is_full or state.room < 1:
        seating.sit(step, occupant, seat)
        seating.call_the_roll(step)
        return
    step.update(queue=(*state.queue, occupant))
    step.events.append(Seated(occupant))


def leave_the_queue(step: Step, user_id: int) -> None:
    [leaver] = [each for each in step.state.queue if each.user_id == user_id]
    step.update(queue=tuple(each for each in step.state.queue if each is not leaver))
    step.events.append(Unseated(leaver))


def seat_the_queue(step: Step) -> None:
    """As soon as no session is in play."""
    if step.state.stage is not Stage.WAITING or not step.state.queue:
        return
    for newcomer in step.state.queue:
        computers = (seat for seat, _ in step.state.computers)
        seat = [*seating.seats_for(step.state, newcomer.user_id), *computers][0]
        step.put(seat, newcomer)
        step.announce(News.SAT, seat)
    step.update(queue=())
    seating.call_the_roll(step)
    leaving.part_company(step)


def start_now(step: Step, seat: TableSeat) -> None:
    """Someone alone with computer players drops their deal for the newcomers' sake."""
    if not step.state.is_called:
        raise RefusedError(Refusal.NOT_NOW)
    leaving.end_session(step)
    seat_the_queue(step)
    if step.state.seats[seat]:
        step.update_seat(seat, ready=True, reads_summary=False)


def send_away(step: Step, own_seat: TableSeat, seat: int) -> None:
    """A computer player goes, and that ends the session."""
    state = step.state
    computer = state.seated.get(TableSeat(seat))
    if computer is None or computer.is_person or not state.may_send_computers_away:
        raise RefusedError(Refusal.NOT_NOW)
    if state.in_session:
        leaving.end_session(step)
    step.announce(News.LEFT, TableSeat(seat))
    step.put(TableSeat(seat), None)
    step.events.append(Unseated(computer))
    step.update_seat(own_seat, reads_summary=False)
    leaving.clear_departed(step)
