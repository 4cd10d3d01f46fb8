"""Brings the stored state of an earlier release up to today's format.

To change the shape of `TableState`, add an upgrader here, even one that changes nothing. The new
number is what keeps the release before from starting, and erasing the fields that it does not know.
An upgrader works on plain JSON, and is never edited once released.
"""

from collections.abc import Callable
from typing import Any, TypeAlias

Json: TypeAlias = dict[str, Any]


def _plan_and_ratings(state: Json) -> Json:
    options, preset = state["options"], state.pop("preset")
    options["plan"] = {
        "cards": [preset] if preset else [],
        "help": "coach" if options.pop("coached") else "hints",
    }
    for holder in filter(None, (state, state["ending"])):
        holder["ratings"] = holder.pop("standing")
        holder["ratings"]["before"] = holder["ratings"].pop("ratings")
    return state


def _rondo(state: Json) -> Json:
    """Format 3 only adds: the rule set and its contract, walking out of a match, and refunds."""
    return state


def _own_marks(state: Json) -> Json:
    """Format 4 only adds: the mark that a player has chosen, and who has yet to come."""
    return state


# By the format that each reads. Format 1 carried no number.
UPGRADERS: dict[int, Callable[[Json], Json]] = {1: _plan_and_ratings, 2: _rondo, 3: _own_marks}
FORMAT = max(UPGRADERS) + 1


def upgrade(state: Json, number: int) -> Json:
    for step in range(number, FORMAT):
        state = UPGRADERS[step](state)
    return state
