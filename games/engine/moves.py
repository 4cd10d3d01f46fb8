"""What a seat can do in a deal, and the rules that can forbid it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self


class Action(StrEnum):
    BID = "bid"
    BURY = "bury"
    PLAY = "play"
    CONCEDE = "concede"


@dataclass(frozen=True)
class Move:
    action: Action
    # The bid or the card; empty for conceding.
    value: str = ""

    def __str__(self) -> str:
        return f"{self.action} {self.value}".rstrip()

    @classmethod
    def parse(cls, text: str) -> Self:
        """Read "bid zole", "bury TC", "play QC" or "concede". Raises ValueError."""
        action, _, value = text.partition(" ")
        return cls(Action(action), value)


class Violation(StrEnum):
    DEAL_OVER = "the deal is already over"
    OUT_OF_TURN = "it is another seat's turn"
    WRONG_PHASE = "that cannot be done at this point of the deal"
    BID_NOT_ALLOWED = "this table does not allow that bid"
    ONLY_ZOLE_OVERCALLS = "only zole may be bid over a mazā zole"
    NOT_IN_HAND = "the card is not in that seat's hand"
    MUST_FOLLOW = "the suit led must be followed"
    ONLY_DECLARER_CONCEDES = "only the declarer may concede"


class IllegalMoveError(ValueError):
    def __init__(self, violation: Violation) -> None:
        super().__init__(violation.value)
        self.violation = violation
