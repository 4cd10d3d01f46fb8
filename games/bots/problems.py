"""Open-card positions at the start of a trick, written as one JSON object a line."""

import json
from collections import Counter
from dataclasses import dataclass
from typing import Any

from games.bots.bits import mask_of
from games.bots.position import LIELAIS, Masks, Position, opening
from games.engine.record.reading import read_cards
from games.engine.seats import HANDS


class ProblemError(ValueError):
    """A line that is not a position. The message names the line and the cause."""


@dataclass(frozen=True)
class Problem:
    position: Position
    hands: Masks


def read_problems(text: str) -> list[Problem]:
    problems = []
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        try:
            if line.strip():
                problems.append(_read_problem(line))
        except ValueError as error:
            raise ProblemError(f"line {number}: {error}") from None
    return problems


def _read_problem(line: str) -> Problem:
    try:
        data = json.loads(line)
    except json.JSONDecodeError as error:
        raise ValueError(f"not valid JSON at column {error.colno}: {error.msg}") from None
    except (ValueError, RecursionError):
        raise ValueError("the JSON is nested too deeply or holds too long a number") from None
    if not isinstance(data, dict):
        raise ValueError("a position must be a JSON object")
    hands = _read_hands(data.get("hands"))
    return Problem(
        opening(LIELAIS, _read_seat(data, "declarer"), _read_seat(data, "leader")), hands
    )


def _read_hands(texts: object) -> Masks:
    if not isinstance(texts, list) or [type(text) for text in texts] != [str] * len(HANDS):
        raise ValueError('"hands" must list three texts, one for each seat')
    hands = [read_cards(text) for text in texts]
    for card, times in Counter(card for hand in hands for card in hand).items():
        if times > 1:
            raise ValueError(f"{card} appears more than once")
    sizes = [len(hand) for hand in hands]
    if len(set(sizes)) > 1:
        raise ValueError("the hands must be equally long, not {}, {} and {} cards".format(*sizes))
    # Three hands of nine would need a 27th card, so none is too long.
    a, b, c = map(mask_of, hands)
    return a, b, c


def _read_seat(data: dict[str, Any], key: str) -> int:
    seat = data.get(key)
    if seat is None:
        raise ValueError(f'"{key}" is missing')
    if type(seat) is not int or seat not in HANDS:
        raise ValueError(f'"{key}" must be 0, 1 or 2')
    return seat
