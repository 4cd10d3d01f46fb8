"""Keeps one viewer's board up to date. Most changes are one move, which touches little of it."""

from dataclasses import replace

from msgspec import structs

from games.board import board
from games.board.coach import help_for
from games.board.controls import concession, controls
from games.board.felt import table_felt
from games.board.hand import choices, hand, last_trick
from games.board.perspective import Perspective, perspective
from games.board.trick import trick
from games.engine import seat_view
from games.flow.options import Help
from games.flow.state import Occupant, Stage, TableState
from games.flow.timing import Timing
from realtime.regions import Region
from realtime.viewers import Viewer


class Drawing:
    view: Perspective

    def __init__(self, code: str, timing: Timing) -> None:
        self._code, self._timing = code, timing
        self._state: TableState | None = None

    def regions(
        self, state: TableState, viewer: Viewer, now: float, offline: frozenset[int] = frozenset()
    ) -> dict[str, Region]:
        """All that may differ from the last call's."""
        before, self._state = self._state, state
        if not (before and self._is_current(viewer, offline) and _is_one_move_on(before, state)):
            self.view = perspective(self._code, state, viewer, self._timing, now, offline)
            return board(self.view)
        seat, clock = self.view.seat, self._timing.clock(state)
        cards = seat_view(state.current_deal, state.hand_of(seat), state.tally.pules)
        self.view = view = structs.replace(
            self.view,
            seq=state.seq,
            players=state.seats,
            cards=cards,
            turn=state.turn,
            clock=clock,
            time_left=max(0.0, state.due_at - now) if clock else 0.0,
        )
        regions = trick(view) | hand(view)
        if not before.is_being_played:
            self.view = view = structs.replace(
                view, would_quit=state.would_quit(seat), leaves_cards=state.leaves_cards(seat)
            )
            for part in (table_felt, choices, controls, last_trick, concession, help_for):
                regions |= part(view)
            return regions
        if not cards.trick.played:
            regions |= last_trick(view) | concession(view)
        if view.may_have_hints or view.options.help is Help.COACH:
            regions |= help_for(view)
        return regions

    def _is_current(self, viewer: Viewer, offline: frozenset[int]) -> bool:
        view = self.view
        return view.viewer is viewer and view.offline == offline and view.cards is not None


def _is_one_move_on(before: TableState, after: TableState) -> bool:
    """Whether a move was made, the deal goes on, and nothing else happened."""
    return (
        (after.version, after.seq) == (before.version + 1, before.seq + 1)
        and after.stage_seq == before.stage_seq
        and after.stage is Stage.DEAL
        and (after.seats == before.seats or _on_show(after) == _on_show(before))
        # A seat that is kept may come free as time passes.
        and not after.holds
    )


def _on_show(state: TableState) -> list[Occupant]:
    """A deal's first click brings a share in the next shuffle, which no page shows."""
    return [replace(occupant, entropy="") for occupant in state.occupants]
