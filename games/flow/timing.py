"""How long a table waits for what. All figures are seconds."""

import random
from dataclasses import dataclass

from games.engine.deal import Phase
from games.engine.seats import TableSeat
from games.flow.options import Pace
from games.flow.state import Stage, TableState

# A computer's pause varies unforeseeably, or its speed would tell when it had no choice.
PAUSE_SPREAD = (0.6, 1.4)


@dataclass(frozen=True)
class Timing:
    fast: float = 15
    normal: float = 30
    relaxed: float = 60
    result: float = 15
    # For all to answer that they are ready, with their browsers' shares in the first shuffle.
    start: float = 10
    # For each decision of someone alone with computer players, while a newcomer waits.
    called: float = 45
    # For the browsers of all who have a kept seat to be brought to it.
    gathering: float = 20
    # To ask for a rematch at a public table, whose seats others may want.
    rematch: float = 90
    computer: float = 0.9
    stand_in: float = 0.3
    # Added to the other pauses before a lead, while the last trick is read.
    trick: float = 1.3
    # Before a person's last card plays itself.
    last_card: float = 0.4
    # The quick pace puts these in the place of every move's pause, and of `trick`.
    quick_move: float = 0.1
    quick_trick: float = 0.55
    idle: float = 30 * 60
    # How long a seat without a clock is kept for someone with no page open. A private table's
    # host needs longer: on a phone, sending the link means leaving the browser.
    gone: float = 30
    gone_in_private: float = 5 * 60

    def per_decision(self, pace: Pace) -> float:
        """0 where there is no clock."""
        seconds = {Pace.FAST: self.fast, Pace.NORMAL: self.normal, Pace.RELAXED: self.relaxed}
        return seconds.get(pace, 0)

    def wait(self, state: TableState, now: float) -> float:
        """The length of the wait that begins in this state."""
        if state.turn is None and state.is_deserted:
            return self.stand_in
        if state.stage is Stage.WAITING and state.keeps_seats:
            return self.gathering
        if state.stage is Stage.WAITING and state.is_full and not state.awaits_rematch:
            reading = state.ending.at + self.result - now if state.ending else 0
            return max(self.start, min(reading, self.result))
        if state.turn is not None and _plays_itself(state, state.turn):
            return self._pause(state, state.turn)
        return self.clock(state) or self.idle

    def clock(self, state: TableState) -> float | None:
        """The full time on the countdown that people see, if one runs."""
        if state.awaits_rematch and not (state.options.private or state.is_solo):
            return self.rematch
        if state.is_called and (state.turn is None or not _plays_itself(state, state.turn)):
            return self.called
        if not state.in_session or state.is_solo or state.options.pace is Pace.NONE:
            return None
        if state.turn is None:
            return self.result
        if _plays_itself(state, state.turn):
            return None
        burying = state.current_deal.phase is Phase.BURYING
        return self.per_decision(state.options.pace) * (2 if burying else 1)

    def absence_allowed(self, state: TableState, user_id: int) -> float | None:
        """None where the clock deals with absence."""
        if state.is_queued(user_id):
            return self.gone
        if state.in_session or state.keeps_seats:
            return self.gone_in_private if state.is_solo else None
        return self.gone_in_private if state.options.private else self.gone

    def reading(self, state: TableState) -> float:
        """How long a finished trick is left to be read."""
        return min(self.trick, self.quick_trick) if state.is_quick else self.trick

    def _pause(self, state: TableState, seat: TableSeat) -> float:
        deal = state.current_deal
        # A finished trick is read before the next card, and so is a lead of the dealer's.
        to_read = 0 if deal.trick.played else bool(deal.tricks) + deal.trick.dealer_led
        reading = self.reading(state) * to_read
        if state.is_quick:
            return reading + self.quick_move
        if (occupant := state.occupant(seat)).is_person:
            return reading + (self.stand_in if occupant.moves_by_itself else self.last_card)
        chance = random.Random(f"pause:{state.seed}:{state.seq}")
        return reading + self.computer * chance.uniform(*PAUSE_SPREAD)


def _plays_itself(state: TableState, seat: TableSeat) -> bool:
    return state.occupant(seat).moves_by_itself or state.is_last_trick
