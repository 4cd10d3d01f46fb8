from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings


@dataclass(frozen=True)
class Timing:
    # Entrants are told this long before the start.
    reminder: timedelta = timedelta(minutes=5)
    # Then again those who have entered since, or have sat down at another table.
    last_reminder: timedelta = timedelta(minutes=1)
    # Pages and calls stand back while a round's tables are opened, but no longer than this.
    seating: timedelta = timedelta(seconds=10)
    # Browsers are called table by table, so each table waits this much longer for its players.
    per_table: timedelta = timedelta(seconds=0.7)
    # To read a table's summary, before the browser goes to the tournament's page.
    summary: timedelta = timedelta(seconds=10)
    between_rounds: timedelta = timedelta(seconds=60)
    # Someone whose last page closed this lately is still present: a phone may have just dozed off.
    present: timedelta = timedelta(seconds=20)
    # After an outage, for browsers to come back before anyone counts as absent.
    recovery: timedelta = timedelta(seconds=20)


def timing() -> Timing:
    return Timing(**{name: timedelta(seconds=s) for name, s in settings.TOURNAMENT_TIMING.items()})
