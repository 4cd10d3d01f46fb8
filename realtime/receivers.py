from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest

from realtime import broadcast


@receiver(user_logged_out)
def close_sockets(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    if user is not None:
        # Django deletes the session only after this signal, and the sockets look for it at once.
        request.session.delete()
        broadcast.refresh_user(user.pk)
