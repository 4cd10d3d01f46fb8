from contextlib import suppress
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import m2m_changed
from django.dispatch import receiver

from accounts.models import User
from games import tables
from games.flow.commands import RefusedError, Withdraw
from lobby.company import friends, invitations


@receiver(m2m_changed, sender=User.ignored.through)
def part_from_the_ignored(action: str, instance: User, pk_set: set[int], **kwargs: Any) -> None:
    if action == "post_add":
        for other_id in pk_set:
            friends.end(instance.pk, other_id)
            invitations.withdraw_between(instance.pk, other_id)


@receiver(user_logged_out)
def stop_waiting_for_company(user: User | None, **kwargs: Any) -> None:
    """Or the lobby would go on leading people to one who played the computer meanwhile."""
    if user and (table := tables.table_of(user.pk)) and not table.private:
        # Refused unless they sit alone.
        with suppress(RefusedError):
            tables.act(table.pk, Withdraw(user.pk))
