"""The bids, the contracts, and the rule sets that say which are played and for what."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import NamedTuple

HAND_SIZE = 8
TALON_SIZE = 2
BIDDERS = 3
RONDO_SEATS = 4


class Bid(StrEnum):
    PICK = "pick"
    PASS = "pass"
    ZOLE = "zole"
    MAZA_ZOLE = "maza_zole"


class Contract(StrEnum):
    LIELAIS = "lielais"
    ZOLE = "zole"
    MAZA_ZOLE = "maza_zole"
    GALDS = "galds"
    PASSED = "passed"
    RONDO = "rondo"


class Margin(StrEnum):
    PLAIN = "plain"
    JANI = "jani"
    BEZSTIKIS = "bezstikis"


class Stake(NamedTuple):
    """What each of the others pays to a winning declarer, and gets from a losing one."""

    win: int
    loss: int


# The owner's, most programs', and that of the federation's Rondo.
MAZA_ZOLE_STAKES = (Stake(5, 6), Stake(6, 7), Stake(6, 6))
USUAL_MAZA_ZOLE = MAZA_ZOLE_STAKES[0]


@dataclass(frozen=True)
class RuleSet:
    """What may be bid, what follows when all pass, and what each result is worth."""

    bids: tuple[Bid, ...]
    has_pules: bool = False
    has_galds: bool = False
    # All pass into a rondo, and a mazā zole may be overcalled.
    has_rondo: bool = False
    lielais: Stake = Stake(1, 2)
    zole: Stake = Stake(5, 6)
    maza_zole: Stake = USUAL_MAZA_ZOLE
    # From each loser to each player who did not lose.
    galds: int = 2
    # On top of a contract's stake, whoever wins.
    jani: int = 1
    bezstikis: int = 2

    def bids_after(self, made: Sequence[Bid]) -> tuple[Bid, ...]:
        """What the next player may bid. Nothing, once the bidding is over."""
        standing = {*made} - {Bid.PASS}
        if len(made) == BIDDERS:
            return ()
        if self.has_rondo and standing == {Bid.MAZA_ZOLE}:
            return Bid.PASS, Bid.ZOLE
        return () if standing else self.bids

    def stake(self, contract: Contract, *, won: bool) -> int:
        """What the declarer gets from each of the others: less than nothing after a loss."""
        stakes = {
            Contract.LIELAIS: self.lielais,
            Contract.ZOLE: self.zole,
            Contract.MAZA_ZOLE: self.maza_zole,
        }
        return stakes[contract].win if won else -stakes[contract].loss

    def margin_stake(self, margin: Margin, *, won: bool) -> int:
        extra = {Margin.PLAIN: 0, Margin.JANI: self.jani, Margin.BEZSTIKIS: self.bezstikis}[margin]
        return extra if won else -extra


class Rules(StrEnum):
    """The preset rule sets.

    P plays with pules, G with galds, Z only zoles, and M allows mazā zole. R is Rondo.
    """

    P = "P"
    PM = "PM"
    G = "G"
    GM = "GM"
    ZM = "ZM"
    R = "R"

    @property
    def has_pules(self) -> bool:
        return _PRESETS[self].has_pules

    @property
    def has_galds(self) -> bool:
        return _PRESETS[self].has_galds

    @property
    def has_rondo(self) -> bool:
        return _PRESETS[self].has_rondo

    @property
    def bids(self) -> tuple[Bid, ...]:
        return _PRESETS[self].bids


_PLAIN_BIDS = (Bid.PICK, Bid.PASS, Bid.ZOLE)
_PRESETS = {
    Rules.P: RuleSet(_PLAIN_BIDS, has_pules=True),
    Rules.PM: RuleSet((*_PLAIN_BIDS, Bid.MAZA_ZOLE), has_pules=True),
    Rules.G: RuleSet(_PLAIN_BIDS, has_galds=True),
    Rules.GM: RuleSet((*_PLAIN_BIDS, Bid.MAZA_ZOLE), has_galds=True),
    Rules.ZM: RuleSet((Bid.PASS, Bid.ZOLE, Bid.MAZA_ZOLE)),
    Rules.R: RuleSet(
        (*_PLAIN_BIDS, Bid.MAZA_ZOLE), has_pules=True, has_rondo=True, maza_zole=Stake(6, 6)
    ),
}


@cache
def rule_set(preset: Rules, maza_zole: Stake = USUAL_MAZA_ZOLE) -> RuleSet:
    """Rondo has its own stakes for mazā zole, whatever is asked for."""
    rules = _PRESETS[preset]
    return rules if rules.has_rondo else replace(rules, maza_zole=maza_zole)
