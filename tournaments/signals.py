"""Announcements to higher apps. Each comes inside the transaction, and names its `tournament`."""

from django.dispatch import Signal

# Before the tournament is locked, so that a receiver can take its own lock first.
list_will_change = Signal()
# With `entrant_ids`, of the new and of those who were named again.
entrants_admitted = Signal()
# With `entrant_id` and `details`, the columns that changed.
entrant_corrected = Signal()
# The next of a series.
series_announced = Signal()
