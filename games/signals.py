"""What `games` tells the apps above it. Each is sent inside the transaction that makes it true.

A receiver of the first four may return a `TableRatings`, which the table then shows. Their
`standing` argument is the one that it shows so far.
"""

from django.dispatch import Signal

# options, seats, standing. Sent only between sessions.
seats_changed = Signal()
# session_id, options, players, standing
session_started = Signal()
# session_id, deal_id, players, result, tally, standing
deal_finished = Signal()
# session_id, players (with their departures), tally, standing
session_ended = Signal()

# incident
incident_recorded = Signal()
# line
chat_posted = Signal()
