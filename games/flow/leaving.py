"""Getting up, and the end of a session that follows."""

from dataclasses import replace

from games.engine.seats import BySeat, TableSeat
from games.flow import kept_seats
from games.flow.commands import Refusal, RefusedError
from games.flow.events import Lapse, News, SessionEnded, Unseated
from games.flow.places import has_places, places
from games.flow.state import Departure, Ending, Stage, TableState
from games.flow.step import Step


def get_up(step: Step, seat: TableSeat, departure: Departure) -> None:
    """Leave at once. The others play on if the deal cannot be dropped."""
    before = step.state
    depart(step, seat, _in_a_match(before, seat, departure))
    if before.leaves_cards(seat) or before.sits_out(seat) or step.state.awaits_return:
        return
    if before.awaits_return:
        conclude_deal(step)
    elif not before.keeps_seats:
        clear_departed(step)


def remove(step: Step, seat: TableSeat, departure: Departure) -> None:
    """A ban must not rescue a gain that quitting would forfeit."""
    state = step.state
    is_gone = state.leaves_cards(seat) or (state.awaits_return and state.occupant(seat).away)
    if departure is Departure.REMOVED and is_gone:
        step.blame(seat, Lapse.EXPELLED)
        departure = Departure.EXPELLED
    elif departure is Departure.REMOVED and state.keeps_seats and state.in_session:
        # The stand-in plays the deals to come.
        departure = Departure.EXPELLED
    get_up(step, seat, departure)


def pardon(step: Step, user_id: int) -> None:
    """The ban was undone while the stand-in still plays."""
    blameless = Departure.IDLE if step.state.keeps_seats else Departure.REMOVED
    for seat, occupant in step.state.seated.items():
        if occupant.user_id == user_id and occupant.departure is Departure.EXPELLED:
            step.update_seat(seat, departure=blameless)


def drop_and_go(step: Step, seat: TableSeat, departure: Departure) -> None:
    """For the only person at a table: a deal that nobody else is in need not be finished."""
    _release(step, seat, departure)
    clear_departed(step)


def break_up(step: Step) -> None:
    """A table with no clock that has stood still for long. Its deal is dropped, with no blame."""
    for seat, occupant in step.state.seated.items():
        if occupant.is_person and not occupant.departure:
            _release(step, seat, Departure.IDLE)
    clear_departed(step)


def _release(step: Step, seat: TableSeat, departure: Departure) -> None:
    step.update_seat(seat, departure=departure)
    step.events.append(Unseated(step.state.occupant(seat)))
    step.announce(News.LEFT, seat)


def withdraw(step: Step, user_id: int) -> None:
    if (seat := step.state.seat_of(user_id)) is None or not step.state.sits_alone(user_id):
        raise RefusedError(Refusal.ALREADY_SEATED)
    drop_and_go(step, seat, Departure.LEFT)


def part_company(step: Step) -> None:
    """Between sessions, whoever ignores someone at the table gets up."""
    for seat in step.state.seated:
        if _must_part(step.state, seat):
            get_up(step, seat, Departure.LEFT)


def avoid(step: Step, seat: TableSeat, other_id: int, wanted: bool) -> None:
    """It is the ignorer who goes, or ignoring would be a way to throw others out."""
    others = {*step.state.occupant(seat).avoids} - {other_id}
    step.update_seat(seat, avoids=tuple(sorted(others | {other_id} if wanted else others)))
    if not step.state.in_session:
        part_company(step)


def conclude_deal(step: Step) -> None:
    """After a deal, once those who were away are back or their time is up."""
    if step.state.keeps_seats:
        if step.state.match_is_over:
            kept_seats.mark_the_absent(step)
            end_session(step)
            kept_seats.close(step)
        return
    staying = {seat: who for seat, who in step.state.seated.items() if who.departure is None}
    for seat, occupant in staying.items():
        if occupant.away:
            step.blame(seat, Lapse.QUIT)
    for seat, occupant in staying.items():
        if occupant.away or occupant.last_deal:
            departure = Departure.ABANDONED if occupant.away else Departure.LAST_DEAL
            depart(step, seat, _in_a_match(step.state, seat, departure))
    if step.state.match_is_over or step.state.queue:
        end_session(step)
    clear_departed(step)


def adjourn(step: Step) -> None:
    """A deal in play is finished, and no other starts."""
    step.update(out_of_time=True)
    if step.state.stage is Stage.WAITING:
        kept_seats.close(step)
    elif step.state.stage is Stage.RESULT:
        conclude_deal(step)


def _in_a_match(state: TableState, seat: TableSeat, departure: Departure) -> Departure:
    """Going of one's own accord is walking out, if it keeps other people from deals to come."""
    planned = state.options.plan.deals
    if planned is None or state.keeps_seats or state.is_solo or not state.in_session:
        return departure
    finished = state.tally.deals + (state.leaves_cards(seat) or state.sits_out(seat))
    is_willing = departure in (Departure.LEFT, Departure.LAST_DEAL)
    return Departure.WALKED_OUT if is_willing and finished < planned else departure


def _must_part(state: TableState, seat: TableSeat) -> bool:
    """Those whose seats are reserved were meant to meet."""
    occupant = state.occupant(seat)
    if occupant.departure or occupant.user_id in state.options.plan.reserved:
        return False
    return any(state.seat_of(other) is not None for other in occupant.avoids)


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
    news = News.QUIT if step.state.leaves_cards(seat) else News.LEFT
    step.update_seat(seat, departure=departure)
    step.events.append(Unseated(step.state.occupant(seat)))
    step.announce(news, seat)


def clear_departed(step: Step) -> None:
    """Empty the seats of those who have gone, which ends the session and perhaps the table."""
    if not any(person.departure for person in step.state.people):
        return
    if step.state.in_session:
        end_session(step)
    seats = tuple(None if o is None or o.departure else o for o in step.state.seats)
    step.update(seats=seats)
    if not (step.state.people or step.state.queue):
        step.enter(Stage.CLOSED, seats=(None,) * len(seats))


def end_session(step: Step) -> None:
    for seat in step.state.seated:
        if _must_part(step.state, seat):
            depart(step, seat, Departure.LEFT)
    state, tally = step.state, step.state.tally
    if state.stage is Stage.DEAL:
        step.announce(News.VOIDED)
        step.update(deal=None)
    step.events.append(SessionEnded(state.players, tally, state.match_is_over))
    step.announce(News.SESSION_ENDED)
    departures = [player.departure for player in state.players]
    if tally.deals and has_places(state.options.plan.deals, state.match_is_over, departures):
        ranked = places(tally.final_totals, departures)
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
                away=False,
                misses_in_a_row=0,
            )
            for occupant in state.occupants
        ),
    )
