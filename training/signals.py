from django.dispatch import Signal

# With `entry`, once a player has finished a day's deals in time to be ranked.
day_finished = Signal()
