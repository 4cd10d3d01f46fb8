"""Sitting down."""

from dataclasses import replace

from games.engine.seats import BySeat, TableSeat, table_seats
from games.flow.commands import Refusal, RefusedError
from games.flow.events import News, Renamed, Seated
from games.flow.state import Hold, Occupant, TableState
from games.flow.step import Step

# Birds, by seat: the woodpecker, the tit, the magpie and the wagtail.
COMPUTER_NAMES = ("Dzenis", "Zīlīte", "Žagata", "Cielava")
HOLD_SECONDS = 180


def sit(step: Step, occupant: Occupant, seat: TableSeat | None = None) -> None:
    state = step.state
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


def keep_seats(step: Step, host_id: int, user_ids: tuple[int, ...]) -> None:
    """More may be invited than there are seats, and then those who come first sit."""
    state = step.state
    own_seat(state, host_id)
    if state.options.plan.reserved or state.room < 1:
        raise RefusedError(Refusal.TABLE_FULL if state.room < 1 else Refusal.RESERVED)
    kept = [hold for hold in state.holds if hold.until > step.now and hold.user_id not in user_ids]
    step.update(holds=(*kept, *(Hold(pk, step.now + HOLD_SECONDS) for pk in user_ids)))


def rename(step: Step, user_id: int, name: str, guest: bool, mark: str) -> None:
    def renamed(who: Occupant) -> Occupant:
        return replace(who, name=name, guest=guest, mark=mark) if who.user_id == user_id else who

    for seat, occupant in step.state.seated.items():
        if occupant.user_id == user_id:
            step.put(seat, renamed(occupant))
            step.events.append(Renamed(step.state.occupant(seat)))
    if step.state.is_queued(user_id):
        step.update(queue=tuple(map(renamed, step.state.queue)))
    if ending := step.state.ending:
        step.update(ending=replace(ending, players=BySeat(map(renamed, ending.players))))


def own_seat(state: TableState, user_id: int) -> TableSeat:
    if (seat := state.seat_of(user_id)) is None:
        raise RefusedError(Refusal.NOT_SEATED)
    return seat
