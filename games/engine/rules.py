"""The kinds of table, the bids and the contracts."""

from enum import StrEnum

SEATS = (0, 1, 2)
HAND_SIZE = 8
TALON_SIZE = 2


def seat_after(seat: int, steps: int = 1) -> int:
    return (seat + steps) % len(SEATS)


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


class Rules(StrEnum):
    """P plays with pules, G with galds, Z only zoles; M allows mazā zole."""

    P = "P"
    PM = "PM"
    G = "G"
    GM = "GM"
    ZM = "ZM"

    @property
    def has_pules(self) -> bool:
        return self in (Rules.P, Rules.PM)

    @property
    def has_galds(self) -> bool:
        return self in (Rules.G, Rules.GM)

    @property
    def bids(self) -> tuple[Bid, ...]:
        if self is Rules.ZM:
            return (Bid.PASS, Bid.ZOLE, Bid.MAZA_ZOLE)
        if self in (Rules.PM, Rules.GM):
            return (Bid.PICK, Bid.PASS, Bid.ZOLE, Bid.MAZA_ZOLE)
        return (Bid.PICK, Bid.PASS, Bid.ZOLE)
