"""What `games` announces to the apps above it, each inside the transaction that makes it true.

What a receiver returns is ignored.
"""

from django.dispatch import Signal

# table_id, plan, tally
deal_finished = Signal()
# session_id, players (with their departures), tally. The ratings are settled by then.
session_ended = Signal()
# incident
incident_recorded = Signal()
# line
chat_posted = Signal()
