"""What a picture says, as a value. Equal values are drawn alike."""

import hashlib
from typing import NamedTuple, TypeAlias

from games.board.marks import Mark

WIDTH, HEIGHT = 1200, 630


class Line(NamedTuple):
    name: str
    figure: str
    mark: Mark | None = None
    # 0 where no places are given.
    place: int = 0
    # Small, before the figure.
    detail: str = ""


class Poster(NamedTuple):
    title: str
    notes: tuple[str, ...]


class Profile(NamedTuple):
    nick: str
    note: str
    mark: Mark
    # Each with its label.
    figures: tuple[tuple[str, str], ...]
    # How many first, second and third places.
    cups: tuple[int, ...]


class Result(NamedTuple):
    title: str
    note: str
    lines: tuple[Line, ...]


class Hand(NamedTuple):
    title: str
    note: str
    cards: tuple[str, ...]
    lines: tuple[Line, ...]


Picture: TypeAlias = Poster | Profile | Result | Hand


def version_of(picture: Picture) -> str:
    """For its address, as messengers keep a picture for as long as that stays the same."""
    return hashlib.sha256(repr(picture).encode()).hexdigest()[:12]
