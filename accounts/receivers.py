from typing import Any

from allauth.mfa.signals import authenticator_added, authenticator_used
from allauth.usersessions.models import UserSession
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import logins, second_factor
from accounts.middleware import note_visit
from accounts.models import User


@receiver(user_logged_in)
def note_first_visit(request: HttpRequest, **kwargs: Any) -> None:
    note_visit(request)


@receiver(user_logged_out)
def unlist_the_login(request: HttpRequest, **kwargs: Any) -> None:
    UserSession.objects.filter(session_key=request.session.session_key).delete()


@receiver(pre_save, sender=UserSession)
def keep_no_address(instance: UserSession, **kwargs: Any) -> None:
    instance.ip, instance.user_agent = logins.NO_ADDRESS, logins.device(instance.user_agent)


@receiver(authenticator_used)
def note_the_code(request: HttpRequest, user: User, **kwargs: Any) -> None:
    second_factor.note_proof(request, user)


@receiver(authenticator_added)
def end_logins_without_a_code(request: HttpRequest, user: User, **kwargs: Any) -> None:
    second_factor.note_proof(request, user)
    logins.end_all(user, but=request.session.session_key)
