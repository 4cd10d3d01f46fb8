"""The order of the players after any number of rounds."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Generic, TypeVar

from tournaments.rules.big_points import big_points

Player = TypeVar("Player", bound=Hashable)

# Two to five players share a place's points, so sums are whole in these parts, and quick.
PARTS = 60


@dataclass(frozen=True)
class TableResult(Generic[Player]):
    round: int
    # By seat. None is a computer player.
    players: Sequence[Player | None]
    points: Sequence[int]
    # The seats of those who never came, or who were away when an online round ended.
    absent: Sequence[int] = ()
    # Zoles won, by seat, or empty where nobody counted them.
    zoles: Sequence[int] = ()

    @cached_property
    def big_points(self) -> list[Fraction]:
        computers = [seat for seat, player in enumerate(self.players) if player is None]
        return big_points(self.points, [*self.absent, *computers])

    @cached_property
    def parts(self) -> list[int]:
        return [big.numerator * PARTS // big.denominator for big in self.big_points]


@dataclass
class Standing(Generic[Player]):
    player: Player
    place: int = 0
    parts: int = 0
    points: int = 0
    # Big points and game points by round. A missed round is not here.
    rounds: dict[int, tuple[Fraction, int]] = field(default_factory=dict)
    zoles: int = 0
    # Not so for one who was only on the list, or was seated and never came.
    has_played: bool = False

    @property
    def big_points(self) -> Fraction:
        return Fraction(self.parts, PARTS)

    @property
    def merit(self) -> tuple[bool, int, int]:
        return self.has_played, self.parts, self.points


def standings(
    players: Iterable[Player], results: Iterable[TableResult[Player]]
) -> list[Standing[Player]]:
    """By big points, then game points. Equals share a place, in the order of `players`.

    Whoever has not played comes after all who have.
    Someone who is left out of `players` has no place, and their tables stand for the others.
    """
    lines = {player: Standing(player) for player in players}
    for result in results:
        for seat, (player, points) in enumerate(zip(result.players, result.points, strict=True)):
            if player is not None and (line := lines.get(player)):
                line.parts += result.parts[seat]
                line.points += points
                line.rounds[result.round] = result.big_points[seat], points
                line.zoles += result.zoles[seat] if result.zoles else 0
                line.has_played |= bool(points) or seat not in result.absent
    return in_places(lines.values())


def in_places(lines: Iterable[Standing[Player]]) -> list[Standing[Player]]:
    return places_by(lines, lambda line: line.merit)


def places_by(
    lines: Iterable[Standing[Player]], merit: Callable[[Standing[Player]], tuple[int, ...]]
) -> list[Standing[Player]]:
    """Sorts them, and sets each one's place."""
    ordered = sorted(lines, key=merit, reverse=True)
    places: dict[tuple[int, ...], int] = {}
    for place, line in enumerate(ordered, 1):
        line.place = places.setdefault(merit(line), place)
    return ordered
