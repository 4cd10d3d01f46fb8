"""Who may take which seat. A page asks before it shows a button, and the button's view asks again.

What changes in between, such as the last seat being taken, is refused by the table itself.
"""

from dataclasses import dataclass
from typing import Self

from games.flow.commands import Refusal
from games.flow.state import Stage, TableState
from realtime.viewers import Viewer


@dataclass(frozen=True)
class Vacancy:
    """What of a table decides whether someone may sit down there."""

    code: str
    is_closed: bool
    sitters: frozenset[int]
    # For each free seat, the only person who may take it, or None.
    free_for: tuple[int | None, ...]

    @classmethod
    def at(cls, code: str, state: TableState) -> Self:
        owners = dict(enumerate(state.options.plan.reserved))
        return cls(
            code,
            state.stage is Stage.CLOSED,
            frozenset(p.user_id for p in state.people if p.user_id and not p.departure),
            tuple(owners.get(seat) for seat, who in enumerate(state.seats) if who is None),
        )


def refusal_to_join(viewer: Viewer, table: Vacancy) -> Refusal | None:
    # The table knows best who sits at it: the viewer may have just got up.
    is_seated = viewer.user_id in table.sitters or viewer.table_code not in (None, table.code)
    refusals = {
        Refusal.TABLE_CLOSED: table.is_closed,
        Refusal.BANNED: viewer.is_banned,
        Refusal.GUEST: viewer.is_guest,
        Refusal.ALREADY_SEATED: is_seated,
        Refusal.TABLE_FULL: not table.free_for,
        Refusal.RESERVED: None not in table.free_for and viewer.user_id not in table.free_for,
        Refusal.IGNORED: viewer.user_id not in table.free_for and viewer.kept_apart & table.sitters,
    }
    return next((refusal for refusal, applies in refusals.items() if applies), None)


def refusal_to_host(viewer: Viewer) -> Refusal | None:
    """For a new table with people, or a quick game."""
    if viewer.is_banned:
        return Refusal.BANNED
    if viewer.is_guest:
        return Refusal.GUEST
    return Refusal.ALREADY_SEATED if viewer.table_code else None


@dataclass(frozen=True)
class ComputerGame:
    refusal: Refusal | None = None
    # The viewer's present game with the computer would end, so the page must say so.
    replaces_game: bool = False


def computer_game(viewer: Viewer, own_table: TableState | None) -> ComputerGame:
    if viewer.is_banned:
        return ComputerGame(Refusal.BANNED)
    if own_table is None:
        return ComputerGame()
    return (
        ComputerGame(replaces_game=True)
        if own_table.is_solo
        else ComputerGame(Refusal.ALREADY_SEATED)
    )
