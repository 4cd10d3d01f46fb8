"""The site's settings, with clocks that let thousands of players connect before any is late."""

from zolesite.settings import *  # noqa: F403

TABLE_TIMING = dict.fromkeys(("normal", "result", "start", "gone", "gone_in_private"), 1200.0)
