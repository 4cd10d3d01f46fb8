"""The kinds of reason, and the measures that their conditions share."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

# Shares of the layouts.
LIKELY, UNLIKELY = 0.65, 0.25
CLEARLY_MORE_TRICKS, CLEARLY_MORE_DEALS = 0.3, 0.08
# In card points.
POOR_TRICK, CHEAP_CARD = 7, 4


class Motive(StrEnum):
    PICK_UP = auto()
    TOO_WEAK = auto()
    ZOLE_PAYS = auto()
    ZOLE_TOO_RISKY = auto()
    MAZA_ZOLE_PAYS = auto()
    MAZA_ZOLE_TOO_RISKY = auto()
    TOO_STRONG_TO_PASS = auto()
    TALON_HELPS = auto()
    AVOID_GALDS = auto()
    PLAY_GALDS = auto()

    BURY_FAT_TRUMP = auto()
    BURY_LONG_ACE = auto()
    KEEP_TRUMPS = auto()
    EMPTY_A_SUIT = auto()
    BANK_POINTS = auto()
    KEEP_ACE = auto()
    KEEP_CHEAP_LOSERS = auto()

    CLINCH = auto()
    REACH_JANI = auto()
    ESCAPE_JANI = auto()
    SMEAR = auto()
    SMEAR_AHEAD = auto()
    FAT_TRUMP_HOME = auto()
    WIN_CHEAPLY = auto()
    DECLARER_IN_THE_MIDDLE = auto()
    FIGHT_FOR_TRICK = auto()
    THROW_A_LOSER = auto()
    PARTNERS_TRICK = auto()
    SPARE_TRUMP = auto()
    GIVE_LITTLE = auto()
    MAKE_A_VOID = auto()
    SPARE_STRONGER_TRUMP = auto()
    LOWER_TRUMP_WILL_DO = auto()
    FAT_TRUMP_AT_RISK = auto()
    OVERTAKE = auto()
    ADD_MORE_POINTS = auto()
    TRUMP_NOT_NEEDED = auto()
    EMPTY_THE_LONGER_SUIT = auto()
    KEEP_THE_LIVE_CARD = auto()

    DRAW_TRUMPS = auto()
    DRIVE_OUT_TRUMPS = auto()
    CASH_WINNER = auto()
    PARTNER_TRUMPS = auto()
    FORCE_DECLARER = auto()
    LEAD_POINTS = auto()
    LOSE_IT_NOW = auto()
    KEEP_TOP_TRUMP = auto()
    LEAD_HIGH = auto()
    LEAD_LOW = auto()

    SHED_HIGH = auto()
    TAKE_HIGH = auto()
    STAY_UNDER = auto()
    TRAP_DECLARER = auto()
    KEEP_THE_SAFE_CARD = auto()

    OVERCALL = auto()
    AVOID_RONDO = auto()
    UNLOAD_POINTS = auto()
    TAKE_CHEAPLY = auto()

    # These only restate the judge's figures.
    LOSES_LESS = auto()
    WINS_MORE = auto()
    JANI_MORE = auto()
    JANI_LESS = auto()


BARE_FIGURES = (Motive.LOSES_LESS, Motive.WINS_MORE, Motive.JANI_MORE, Motive.JANI_LESS)


@dataclass(frozen=True)
class Reason:
    motive: Motive
    # Counts, card points and percentages, by the names that the sentence uses.
    figures: dict[str, int] = field(default_factory=dict)


def because(motive: Motive, **figures: int) -> Reason:
    return Reason(motive, figures)


def percent(share: float) -> int:
    """To the nearest five, as no sample is more exact, and never a certainty that it is not."""
    rounded = 5 * round(share * 20)
    return rounded if round(share, 6) in (0, 1) else min(max(rounded, 5), 95)
