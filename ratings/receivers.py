from typing import Any

from django.dispatch import receiver

from accounts.guests import guest_signed_up
from accounts.models import User
from ratings.ledger import former_guests


@receiver(guest_signed_up)
def give_results(user: User, **kwargs: Any) -> None:
    former_guests.catch_up(user)
