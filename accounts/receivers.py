from typing import Any

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.middleware import note_visit


@receiver(user_logged_in)
def note_first_visit(request: HttpRequest, **kwargs: Any) -> None:
    note_visit(request)
