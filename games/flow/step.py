"""The scratch pad on which one command is worked out."""

from dataclasses import dataclass, field, replace
from typing import Any

from games.engine.seats import TableSeat
from games.flow.events import Announced, Event, Lapse, Lapsed, News
from games.flow.options import Pace
from games.flow.state import Occupant, Stage, TableState


@dataclass
class Step:
    state: TableState
    now: float
    # Becomes the table's secret if this step deals.
    next_seed: str
    events: list[Event] = field(default_factory=list)

    def update(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def enter(self, stage: Stage, **changes: Any) -> None:
        seq = self.state.seq + 1
        self.update(stage=stage, seq=seq, stage_seq=seq, stage_began_at=self.now, **changes)

    def put(self, seat: TableSeat, occupant: Occupant | None) -> None:
        seats = list(self.state.seats)
        seats[seat] = occupant
        self.update(seats=tuple(seats))

    def update_seat(self, seat: TableSeat, **changes: Any) -> None:
        occupant = self.state.occupant(seat)
        if any(getattr(occupant, name) != value for name, value in changes.items()):
            self.put(seat, replace(occupant, **changes))

    def announce(
        self, news: News, seat: TableSeat | None = None, points: int | None = None
    ) -> None:
        subject = None if seat is None else self.state.occupant(seat)
        self.events.append(Announced(news, subject, points))

    def check_time_limit(self) -> None:
        ends_at = self.state.options.plan.ends_at
        if ends_at is not None and self.now >= ends_at:
            self.update(out_of_time=True)

    def blame(self, seat: TableSeat, lapse: Lapse) -> None:
        """Record a lapse, unless only computer players were there to suffer it.

        With no clock, leaving is the only answer to someone who never moves, so it is no lapse.
        """
        user_id = self.state.occupant(seat).user_id
        others = [p for p in self.state.people if p.user_id != user_id and not p.departure]
        if user_id is not None and others and self.state.options.pace is not Pace.NONE:
            self.events.append(Lapsed(lapse, user_id, seat, self.state.current_deal))
