"""The site's settings, with clocks that let thousands of players connect before any is late."""

from zolesite.settings import *  # noqa: F403

_WAITS = ("normal", "result", "start", "gone", "gone_in_private", "last_card")
TABLE_TIMING = dict.fromkeys(_WAITS, 1200.0)
DEAL_DAYS_AHEAD = False
