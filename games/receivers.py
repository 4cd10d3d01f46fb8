from typing import Any

from django.dispatch import receiver

from accounts.models import User
from accounts.signals import account_deleted, collecting_own_data
from games import own_data
from games.tables import clock
from realtime.presence import outage_ended


@receiver(outage_ended)
def restart_clocks(**kwargs: Any) -> None:
    clock.restart_clocks()


@receiver(collecting_own_data)
def collect(user: User, **kwargs: Any) -> dict[str, Any]:
    return own_data.collect(user)


@receiver(account_deleted)
def forget(user: User, former_nick: str, **kwargs: Any) -> None:
    own_data.forget(user, former_nick)
