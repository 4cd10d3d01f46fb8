"""Who may take which seat. A page asks before it shows a button, and the button's view asks again.

What changes in between, such as the last seat being taken, is refused by the table itself.
"""

import time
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
    # With those who wait in its queue.
    sitters: frozenset[int]
    room: int
    # Those for whom a seat is kept. While they would fill the table, nobody else may sit.
    expected: frozenset[int]
    # Those whom its plan seats, whoever ignores whom.
    reserved: frozenset[int]
    welcomes_guests: bool

    @classmethod
    def at(cls, code: str, state: TableState) -> Self:
        present = (*state.people, *state.queue)
        sitters = frozenset(p.user_id for p in present if p.user_id and not p.departure)
        reserved = frozenset(filter(None, state.options.plan.reserved))
        return cls(
            code,
            state.stage is Stage.CLOSED,
            sitters,
            state.room,
            reserved.union(state.invited(time.time())) - sitters,
            reserved,
            state.options.welcomes_guests,
        )


def refusal_to_join(viewer: Viewer, table: Vacancy) -> Refusal | None:
    """Someone who sits alone elsewhere may join, and so moves."""
    user_id = viewer.user_id
    # The table knows best who sits at it: the viewer may have just got up.
    is_elsewhere = viewer.table_code not in (None, table.code) and not viewer.sits_alone
    refusals = {
        Refusal.TABLE_CLOSED: table.is_closed,
        Refusal.BANNED: viewer.is_banned,
        Refusal.GUEST: viewer.is_guest and not table.welcomes_guests,
        Refusal.ALREADY_SEATED: user_id in table.sitters or is_elsewhere,
        Refusal.TABLE_FULL: not table.room,
        Refusal.RESERVED: table.room <= len(table.expected) and user_id not in table.expected,
        Refusal.IGNORED: user_id not in table.reserved and viewer.kept_apart & table.sitters,
    }
    return next((refusal for refusal, applies in refusals.items() if applies), None)


def refusal_to_host(viewer: Viewer, own_table: TableState | None = None) -> Refusal | None:
    """For a new table with people. A game with the computer at `own_table` gives way to it."""
    if viewer.is_banned:
        return Refusal.BANNED
    if viewer.is_guest:
        return Refusal.GUEST
    is_free = not viewer.table_code or computer_game(viewer, own_table).replaces_game
    return None if is_free else Refusal.ALREADY_SEATED


def refusal_of_quick_game(viewer: Viewer) -> Refusal | None:
    refusal = refusal_to_host(viewer)
    return None if refusal is Refusal.ALREADY_SEATED and viewer.sits_alone else refusal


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
        if own_table.is_solo and not own_table.queue
        else ComputerGame(Refusal.ALREADY_SEATED)
    )
