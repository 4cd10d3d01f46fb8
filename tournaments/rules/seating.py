"""Who sits at which table."""

from collections import Counter
from collections.abc import Hashable, Mapping, Sequence
from enum import StrEnum
from itertools import islice
from typing import TypeVar

Player = TypeVar("Player", bound=Hashable)

FEWEST_PLAYERS = 3
MOST_PLAYERS = 5
# The only number that fours and threes cannot make up.
ODD_COMPANY = 5


class Leftover(StrEnum):
    """What the last tables are, when the players do not divide by four."""

    THREES = "threes"
    FIVES = "fives"


def table_sizes(players: int, leftover: Leftover = Leftover.THREES) -> list[int]:
    """Fours where they can be, and the others last. Fives cannot seat 3, 6, 7 or 11."""
    if players < FEWEST_PLAYERS:
        return []
    fives, threes = players % 4, -players % 4
    if players == ODD_COMPANY or (leftover is Leftover.FIVES and players >= 5 * fives):
        return [4] * ((players - 5 * fives) // 4) + [5] * fives
    return [4] * ((players - 3 * threes) // 4) + [3] * threes


def seat(order: Sequence[Player], leftover: Leftover = Leftover.THREES) -> list[list[Player]]:
    """Fill the tables in this order: by lot in the first round, and later by the standings."""
    waiting = iter(order)
    return [list(islice(waiting, size)) for size in table_sizes(len(order), leftover)]


def seat_online(order: Sequence[Player]) -> list[list[Player | None]]:
    """The site has no table of five, so a computer player, given as None, makes them six."""
    joined: list[Player | None] = [*order, None] if len(order) == ODD_COMPANY else [*order]
    return seat(joined)


def seat_in_fours(order: Sequence[Player]) -> list[list[Player | None]]:
    """For Rondo online. Computer players, given as None, fill the last table.

    They take no place, so one person alone there would always come first: a neighbour joins them.
    """
    if len(order) < FEWEST_PLAYERS:
        return []
    tables: list[list[Player | None]] = [[*order[n : n + 4]] for n in range(0, len(order), 4)]
    if len(tables[-1]) == 1:
        tables[-1].insert(0, tables[-2].pop())
    return [table + [None] * (4 - len(table)) for table in tables]


def keep_apart(
    tables: Sequence[Sequence[Player]], teams: Mapping[Player, str]
) -> list[list[Player]]:
    """Team-mates meet only if their team has more players than there are tables.

    The lower placed of two changes seats with someone at the nearest table that has room for them.
    """
    seats = [list(table) for table in tables]
    counts = [Counter(teams.get(player) for player in table) for table in seats]

    def send_away(here: int, place: int) -> bool:
        own = teams.get(seats[here][place])
        if not own or counts[here][own] < 2:
            return False
        roomy = (
            at for at, count in enumerate(counts) if count.get(own, 0) <= counts[here][own] - 2
        )
        for there in sorted(roomy, key=lambda at: (abs(at - here), -at)):
            nearest_first = range(len(seats[there]))[:: 1 if there > here else -1]
            for other_place in nearest_first:
                other = teams.get(seats[there][other_place])
                if not other or counts[here][other] < counts[there][other]:
                    pair = seats[there][other_place], seats[here][place]
                    seats[here][place], seats[there][other_place] = pair
                    for at in (here, there):
                        counts[at] = Counter(teams.get(player) for player in seats[at])
                    return True
        return False

    # Each exchange leaves fewer pairs of team-mates, so this ends.
    places = [(at, place) for at, table in enumerate(seats) for place in range(len(table))[::-1]]
    while sum(send_away(*place) for place in places):
        pass
    return seats
