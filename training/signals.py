from django.dispatch import Signal

# With `entry`, once a player has finished a day's or a challenge's deals in time to be ranked.
set_finished = Signal()
