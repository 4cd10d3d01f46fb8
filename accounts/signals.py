"""What `accounts` tells the apps above it. Both are sent with `user`."""

from django.dispatch import Signal

# Each receiver returns a dict, which is merged into the player's download and written as JSON.
collecting_own_data = Signal()

# Sent inside the deletion's transaction, when the account already has its anonymous name.
# `former_nick` is for finding copies of the old one.
account_deleted = Signal()
