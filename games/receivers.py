from typing import Any

from django.apps import apps
from django.db.models.signals import pre_migrate
from django.dispatch import receiver

from games.tables import clock, first_upgrade
from realtime.presence import outage_ended


@receiver(outage_ended)
def restart_clocks(**kwargs: Any) -> None:
    clock.restart_clocks()


@receiver(pre_migrate, sender=apps.get_app_config("games"))
def guard_the_first_upgrade(plan: Any = (), **kwargs: Any) -> None:
    first_upgrade.refuse_beside_old_servers(plan)
