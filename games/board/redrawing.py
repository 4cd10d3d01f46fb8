"""Keeps one viewer's board up to date. Most changes are one card, which touches little of it."""

from msgspec import structs

from games.board import board
from games.board.coach import help_for
from games.board.hand import hand, tricks_so_far
from games.board.perspective import Perspective, perspective
from games.board.trick import trick
from games.engine import seat_view
from games.flow.options import Help
from games.flow.state import TableState
from games.flow.timing import Timing
from realtime.regions import Region
from realtime.viewers import Viewer


class Drawing:
    view: Perspective

    def __init__(self, code: str, timing: Timing) -> None:
        self._code, self._timing = code, timing
        self._state: TableState | None = None

    def regions(self, state: TableState, viewer: Viewer, now: float) -> dict[str, Region]:
        """All that may differ from the last call's."""
        before, self._state = self._state, state
        if not (before and self._sees_cards(viewer) and _is_one_card_on(before, state)):
            self.view = perspective(self._code, state, viewer, self._timing, now)
            return board(self.view)
        cards = seat_view(state.current_deal, state.hand_of(self.view.seat), state.tally.pules)
        clock = self._timing.clock(state)
        self.view = view = structs.replace(
            self.view,
            seq=state.seq,
            cards=cards,
            turn=state.turn,
            clock=clock,
            time_left=max(0.0, state.due_at - now) if clock else 0.0,
        )
        regions = trick(view) | hand(view)
        if not cards.trick.cards:
            regions |= tricks_so_far(view)
        if view.may_have_hints or view.options.help is Help.COACH:
            regions |= help_for(view)
        return regions

    def _sees_cards(self, viewer: Viewer) -> bool:
        return self.view.viewer is viewer and self.view.cards is not None


def _is_one_card_on(before: TableState, after: TableState) -> bool:
    """Whether a card was played, the deal goes on, and nothing else happened."""
    return (
        (after.version, after.seq) == (before.version + 1, before.seq + 1)
        and before.is_being_played
        and after.is_being_played
        and after.seats == before.seats
        # A seat that is kept may come free as time passes.
        and not after.holds
    )
