"""Sitting down, getting up, and the end of a session that follows."""

from dataclasses import replace

from games.engine.rules import SEATS
from games.flow.commands import Refusal, RefusedError
from games.flow.events import News, Seated, SessionEnded, Unseated
from games.flow.state import Departure, Ending, Occupant, Stage, TableState
from games.flow.step import Step

# Birds, by seat: the woodpecker, the tit and the magpie.
COMPUTER_NAMES = ("Dzenis", "Zīlīte", "Žagata")


def sit(step: Step, occupant: Occupant, seat: int | None = None) -> None:
    state = step.state
    if occupant.user_id is not None and state.seat_of(occupant.user_id) is not None:
        raise RefusedError(Refusal.ALREADY_SEATED)
    free = [s for s in SEATS if state.seats[s] is None and seat in (None, s)]
    if not free:
        raise RefusedError(Refusal.TABLE_FULL)
    step.put(free[0], occupant)
    step.events.append(Seated(occupant))
    step.announce(News.SAT, free[0])


def call_the_roll(step: Step, except_seat: int | None = None) -> None:
    """Once the table is full, those who sat down long ago must show that they are still here."""
    for seat, occupant in enumerate(step.state.occupants if step.state.is_full else ()):
        if occupant.is_person and seat != except_seat:
            step.update_seat(seat, ready=False)


def add_computers(step: Step, level: str) -> None:
    if step.state.is_full:
        raise RefusedError(Refusal.TABLE_FULL)
    for seat in SEATS:
        if step.state.seats[seat] is None:
            sit(step, Occupant(COMPUTER_NAMES[seat], computer=level, ready=True), seat)


def own_seat(state: TableState, user_id: int) -> int:
    if (seat := state.seat_of(user_id)) is None:
        raise RefusedError(Refusal.NOT_SEATED)
    return seat


def get_up(step: Step, seat: int, departure: Departure) -> None:
    """Leave at once, or, once the bidding is over, when the stand-in has finished the deal."""
    depart(step, seat, departure)
    if not step.state.is_committed:
        clear_departed(step)


def depart(step: Step, seat: int, departure: Departure) -> None:
    """Free the person to sit elsewhere. Their name keeps the seat until `clear_departed`."""
    step.update_seat(seat, departure=departure)
    step.events.append(Unseated(step.state.occupant(seat)))
    step.announce(News.QUIT if step.state.is_committed else News.LEFT, seat)


def clear_departed(step: Step) -> None:
    """Empty the seats of those who have gone, which ends the session and perhaps the table."""
    if not any(person.departure for person in step.state.people):
        return
    if step.state.in_session:
        _end_session(step)
    seats = tuple(None if o is None or o.departure else o for o in step.state.seats)
    step.update(seats=seats)
    if not step.state.people:
        step.enter(Stage.CLOSED, seats=(None, None, None))


def _end_session(step: Step) -> None:
    state = step.state
    if state.stage is Stage.DEAL:
        step.announce(News.VOIDED)
        step.update(deal=None)
    step.events.append(SessionEnded(state.occupants, state.tally))
    step.announce(News.SESSION_ENDED)
    step.enter(
        Stage.WAITING,
        ending=Ending(state.occupants, step.now) if state.tally.deals else None,
        seats=tuple(
            replace(
                occupant,
                ready=not occupant.is_person,
                reads_summary=True,
                last_deal=False,
                misses_in_a_row=0,
            )
            for occupant in state.occupants
        ),
    )
