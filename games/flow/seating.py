"""Sitting down, getting up, and the end of a session that follows."""

from dataclasses import replace

from games.engine.seats import BySeat, TableSeat, table_seats
from games.flow.commands import Refusal, RefusedError
from games.flow.events import News, Seated, SessionEnded, Unseated
from games.flow.places import places
from games.flow.state import Departure, Ending, Occupant, Stage, TableState
from games.flow.step import Step

# Birds, by seat: the woodpecker, the tit, the magpie and the wagtail.
COMPUTER_NAMES = ("Dzenis", "Zīlīte", "Žagata", "Cielava")


def sit(step: Step, occupant: Occupant, seat: TableSeat | None = None) -> None:
    state = step.state
    if occupant.user_id is not None and state.seat_of(occupant.user_id) is not None:
        raise RefusedError(Refusal.ALREADY_SEATED)
    if not (free := [each for each in seats_for(state, occupant.user_id) if seat in (None, each)]):
        is_taken = state.is_full or seat in state.seated
        raise RefusedError(Refusal.TABLE_FULL if is_taken else Refusal.RESERVED)
    step.put(free[0], occupant)
    step.events.append(Seated(occupant))
    step.announce(News.SAT, free[0])


def seats_for(state: TableState, user_id: int | None) -> list[TableSeat]:
    """The free seats that this person may take, or with None a computer player."""
    owners = dict(enumerate(state.options.plan.reserved))
    owner = user_id if user_id in owners.values() else None
    seats = table_seats(state.options.seats)
    return [seat for seat in seats if state.seats[seat] is None and owners.get(seat) == owner]


def call_the_roll(step: Step, except_seat: TableSeat | None = None) -> None:
    """Once the table is full, those who sat down long ago must show that they are still here."""
    if step.state.is_full:
        for seat, occupant in step.state.seated.items():
            if occupant.is_person and seat != except_seat:
                step.update_seat(seat, ready=False)


def add_computers(step: Step, level: str) -> None:
    if not (free := seats_for(step.state, None)):
        raise RefusedError(Refusal.TABLE_FULL if step.state.is_full else Refusal.RESERVED)
    for seat in free:
        sit(step, Occupant(COMPUTER_NAMES[seat], computer=level, ready=True), seat)


def own_seat(state: TableState, user_id: int) -> TableSeat:
    if (seat := state.seat_of(user_id)) is None:
        raise RefusedError(Refusal.NOT_SEATED)
    return seat


def get_up(step: Step, seat: TableSeat, departure: Departure) -> None:
    """Leave at once. A deal is played on if its bidding is over, or if the leaver sits it out."""
    depart(step, seat, departure)
    if not (step.state.is_committed or step.state.sits_out(seat)):
        clear_departed(step)


def miss_the_rematch(step: Step, seat: TableSeat) -> None:
    """Free the seat, and leave the match's summary open to its owner."""
    ending, user_id = step.state.ending, step.state.occupant(seat).user_id
    assert ending is not None
    players = BySeat(
        replace(p, departure=Departure.IDLE) if p.user_id == user_id else p for p in ending.players
    )
    step.update(ending=replace(ending, players=players))
    get_up(step, seat, Departure.IDLE)


def depart(step: Step, seat: TableSeat, departure: Departure) -> None:
    """Free the person to sit elsewhere. Their name keeps the seat until `clear_departed`."""
    step.update_seat(seat, departure=departure)
    step.events.append(Unseated(step.state.occupant(seat)))
    step.announce(News.QUIT if step.state.would_quit(seat) else News.LEFT, seat)


def clear_departed(step: Step) -> None:
    """Empty the seats of those who have gone, which ends the session and perhaps the table."""
    if not any(person.departure for person in step.state.people):
        return
    if step.state.in_session:
        end_session(step)
    seats = tuple(None if o is None or o.departure else o for o in step.state.seats)
    step.update(seats=seats)
    if not step.state.people:
        step.enter(Stage.CLOSED, seats=(None,) * len(seats))


def end_session(step: Step) -> None:
    state, tally = step.state, step.state.tally
    if state.stage is Stage.DEAL:
        step.announce(News.VOIDED)
        step.update(deal=None)
    step.events.append(SessionEnded(state.players, tally, state.match_is_over))
    step.announce(News.SESSION_ENDED)
    if state.match_is_over:
        ranked = places(tally.final_totals, (player.departure for player in state.players))
        for seat in state.seated:
            if ranked[seat] == 1 and max(ranked) > 1:
                step.announce(News.MATCH_WON, seat, tally.final_totals[seat])
    ending = Ending(state.players, step.now, state.ratings, state.match_is_over)
    step.enter(
        Stage.WAITING,
        ending=ending if tally.deals else None,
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
