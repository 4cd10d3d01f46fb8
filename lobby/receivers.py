from typing import Any

from django.db.models.signals import m2m_changed
from django.dispatch import receiver

from accounts.models import User
from lobby.company import friends, invitations


@receiver(m2m_changed, sender=User.ignored.through)
def part_from_the_ignored(action: str, instance: User, pk_set: set[int], **kwargs: Any) -> None:
    if action == "post_add":
        for other_id in pk_set:
            friends.end(instance.pk, other_id)
            invitations.withdraw_between(instance.pk, other_id)
