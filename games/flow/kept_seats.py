"""A table whose plan keeps its seats. It plays to the plan's end, whoever is there, and closes.

Someone who has gone still has their name on a seat, with a departure, and the stand-in plays.
"""

from collections.abc import Sequence
from dataclasses import replace

from games.engine.seats import BySeat
from games.flow.commands import Refusal, RefusedError
from games.flow.events import News, Seated, Unseated
from games.flow.state import QUITTING, Departure, Occupant, Stage
from games.flow.step import Step


def convene(step: Step, occupants: Sequence[Occupant]) -> None:
    if step.state.occupants or not step.state.options.plan.keeps_seats:
        raise RefusedError(Refusal.NOT_NOW)
    step.update(seats=tuple(occupants))
    step.events += [Seated(occupant) for occupant in occupants if not occupant.departure]


def take_back(step: Step, user_id: int) -> None:
    plan = step.state.options.plan
    for seat, occupant in step.state.seated.items():
        if plan.keeps_seats and occupant.user_id == user_id and occupant.departure:
            step.update_seat(
                seat, departure=None, away=False, awaited=False, misses_in_deal=0, misses_in_a_row=0
            )
            step.events.append(Seated(step.state.occupant(seat)))
            step.announce(News.BACK, seat)
            return
    raise RefusedError(Refusal.NOT_NOW)


def mark_the_absent(step: Step) -> None:
    """Before the session is settled, so that being gone never pays. Never coming is no fault."""
    for seat, occupant in step.state.seated.items():
        if occupant.away and not occupant.departure:
            step.events.append(Unseated(occupant))
        if (occupant.away or occupant.departure) and occupant.departure not in (
            *QUITTING,
            Departure.IDLE,
        ):
            step.update_seat(seat, departure=Departure.ABANDONED)


def close(step: Step) -> None:
    """Free everyone, and leave the summary open to them."""
    state = step.state
    step.events += [Unseated(person) for person in state.people if not person.departure]
    if state.ending:
        players = BySeat(
            replace(who, departure=who.departure or Departure.LEFT) if who.is_person else who
            for who in state.ending.players
        )
        step.update(ending=replace(state.ending, players=players))
    step.enter(Stage.CLOSED, seats=(None,) * state.options.seats)
