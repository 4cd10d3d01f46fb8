"""What counts as an offence and what it brings. Pure functions, with the time passed in."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise

from moderation.terms import Measure, Offence

RECENT_DEALS = 30
STRIKES_FOR_SANCTION = 3
MISSES_TO_STALL = 2
# One late move is a slip, or a bad connection. More such deals than this are a habit.
FORGIVEN_SLIPS = 2
LEAVINGS_FOR_CASE = 4
BAN_LADDER = (timedelta(minutes=10), timedelta(hours=1), timedelta(days=1), timedelta(days=3))
CLEAN_SPELL = timedelta(days=30)

SWEARING_WINDOW = timedelta(days=1)
SWEARS_FOR_MUTE = 3
MUTE_LENGTH = timedelta(minutes=15)

GRAVITY = {
    Offence.COLLUSION: 60,
    Offence.APPEAL: 50,
    Offence.QUITTING: 25,
    Offence.OTHER: 20,
    Offence.STALLING: 15,
    Offence.SWEARING: 10,
    Offence.DODGING: 5,
}
REPORTER_WEIGHT = 10
FINDING_WEIGHT = 2
MOST_COUNTED = 8
ANNULMENT_WEIGHT = 15


@dataclass(frozen=True)
class Sentence:
    measure: Measure
    length: timedelta | None = None


def is_stalled(misses: int, earlier_slips: int) -> bool:
    """`earlier_slips` are the other recent deals in which the player missed a move."""
    return misses >= MISSES_TO_STALL or (misses > 0 and earlier_slips >= FORGIVEN_SLIPS)


def streak_start(strikes: Sequence[datetime], now: datetime) -> datetime:
    """When the strikes began that no clean month has wiped out. They come newest first."""
    for later, earlier in pairwise([now, *strikes]):
        if later - earlier >= CLEAN_SPELL:
            return later
    return strikes[-1] if strikes else now


def for_strike(recent_strikes: int, earlier_sanctions: int) -> Sentence | None:
    """What a quit or a stalled deal brings. Both counts are of the present streak."""
    if recent_strikes < STRIKES_FOR_SANCTION:
        return None
    if not earlier_sanctions:
        return Sentence(Measure.WARN)
    return Sentence(Measure.BAN, BAN_LADDER[min(earlier_sanctions, len(BAN_LADDER)) - 1])


def for_swearing(recent_lines: int) -> Sentence | None:
    return Sentence(Measure.MUTE, MUTE_LENGTH) if recent_lines >= SWEARS_FOR_MUTE else None


def severity(offence: Offence, reporters: int, findings: int, proposes_annulment: bool) -> int:
    """A case's place in the queue. One player's many reports count once."""
    return (
        GRAVITY[offence]
        + REPORTER_WEIGHT * min(reporters, MOST_COUNTED)
        + FINDING_WEIGHT * min(findings, MOST_COUNTED)
        + ANNULMENT_WEIGHT * proposes_annulment
    )
