"""What `ratings` announces to the apps above it, inside the transaction that makes it true."""

from django.dispatch import Signal

# annulment, user_id, amount. A refund was paid, or with a negative amount taken back.
refund_changed = Signal()
