from contextlib import suppress
from typing import Any

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.middleware import GUEST
from accounts.models import User
from games import tables
from games.flow.commands import Intent, RefusedError, Request
from games.flow.state import Stage
from games.models import Table
from games.tables import outages
from realtime.presence import outage_ended


@receiver(outage_ended)
def restart_clocks(cut_off: set[int] | None = None, **kwargs: Any) -> None:
    outages.restart_clocks(cut_off)


@receiver(user_logged_out)
def leave_a_waiting_table(user: User | None, **kwargs: Any) -> None:
    """A session in play is left alone: they may be going on with it on another device."""
    if user is None:
        return
    for table, state in tables.readable(Table.objects.filter(seats__user=user)).items():
        if state.stage is Stage.WAITING or state.is_queued(user.pk):
            with suppress(RefusedError):
                tables.act(table.pk, Request(user.pk, state.seq, Intent.LEAVE))


@receiver(user_logged_in)
def free_the_guests_seat(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A guest who logs in to another account can never come back as that guest."""
    if (guest := request.META.get(GUEST)) and guest.pk != user.pk:
        leave_a_waiting_table(guest)
