"""What is settled when a table opens, and never changes."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from games.engine.deal import Deal
from games.engine.rules import MAZA_ZOLE_STAKES, USUAL_MAZA_ZOLE, Rules, Stake

# By the number of seats. Each gives everyone the first bid equally often.
MATCH_LENGTHS = {3: (6, 12, 24), 4: (8, 12, 24)}
# Mazā zole's, by the names that forms send and tournaments store. The usual one is first.
STAKES = {f"{stake.win}-{stake.loss}": stake for stake in MAZA_ZOLE_STAKES}


class Pace(StrEnum):
    FAST = "fast"
    NORMAL = "normal"
    RELAXED = "relaxed"
    # Only at a private, unrated table.
    NONE = "none"


class Help(StrEnum):
    """For a person alone with computer players. With other people there is never any."""

    NONE = "none"
    HINTS = "hints"
    # Hints, and the first deal explains each step.
    COACH = "coach"


@dataclass(frozen=True)
class Plan:
    """What the table is for. A new kind of table is a new plan, not a branch in the flow."""

    # A match's length, passed deals counted. None plays on until someone leaves.
    deals: int | None = None
    # The id of the only person who may take each seat, or None. Empty reserves nothing.
    reserved: tuple[int | None, ...] = ()
    # Dealt first, in this order. The rest are shuffled.
    cards: tuple[Deal, ...] = ()
    help: Help = Help.HINTS
    # No deal but the first starts after this moment, and the match is then complete.
    ends_at: float | None = None
    # Nobody's going ends the match: see games.flow.kept_seats.
    keeps_seats: bool = False
    # Opened by "Ātrā spēle", for someone who will gladly be moved to wherever people are.
    matchmade: bool = False


@dataclass(frozen=True)
class PublicOptions:
    """What anyone may know of a table's options: a plan's cards and guests stay out."""

    rules: Rules
    pace: Pace = Pace.NORMAL
    private: bool = False
    seats: int = 3
    maza_zole: Stake = USUAL_MAZA_ZOLE
    deals: int | None = None
    help: Help = Help.HINTS
    ends_at: float | None = None
    keeps_seats: bool = False

    @property
    def has_other_stakes(self) -> bool:
        return self.maza_zole != USUAL_MAZA_ZOLE

    @property
    def is_usual(self) -> bool:
        """Whether someone who sits down without looking knows what they are in for."""
        return self.seats == Options.seats and not (self.deals or self.has_other_stakes)


@dataclass(frozen=True)
class Options:
    rules: Rules = Rules.PM
    pace: Pace = Pace.NORMAL
    private: bool = False
    rated: bool = True
    seats: int = 3
    maza_zole: Stake = USUAL_MAZA_ZOLE
    plan: Plan = Plan()

    @property
    def welcomes_guests(self) -> bool:
        return self.private and not self.rated and not self.plan.reserved

    @property
    def computers_give_way(self) -> bool:
        """Whether computer players only hold their seats until people come."""
        plan = self.plan
        return not (self.private or plan.deals or plan.reserved or plan.keeps_seats)

    @cached_property
    def public(self) -> PublicOptions:
        plan = self.plan
        return PublicOptions(
            self.rules,
            self.pace,
            self.private,
            self.seats,
            self.maza_zole,
            plan.deals,
            plan.help,
            plan.ends_at,
            plan.keeps_seats,
        )
