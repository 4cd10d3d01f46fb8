"""Who sits at which table."""

from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

Player = TypeVar("Player")

FEWEST_PLAYERS = 3
# The only number that fours and threes cannot make up.
ODD_COMPANY = 5


def table_sizes(players: int) -> list[int]:
    """Fours where they can be, and the threes last."""
    if players < FEWEST_PLAYERS:
        return []
    if players == ODD_COMPANY:
        return [ODD_COMPANY]
    threes = -players % 4
    return [4] * ((players - 3 * threes) // 4) + [3] * threes


def seat(order: Sequence[Player]) -> list[list[Player]]:
    """Fill the tables in this order: by lot in the first round, and later by the standings."""
    waiting = iter(order)
    return [list(islice(waiting, size)) for size in table_sizes(len(order))]


def seat_online(order: Sequence[Player]) -> list[list[Player | None]]:
    """The site has no table of five, so a computer player, given as None, makes them six."""
    joined: list[Player | None] = [*order, None] if len(order) == ODD_COMPANY else [*order]
    return seat(joined)
