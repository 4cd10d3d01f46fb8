import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import context, ratelimit
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts import guests, mail, second_factor
from accounts.middleware import GUEST
from accounts.models import NICK_TAKEN, User
from accounts.nicks import nick_key, normalized
from accounts.validators import validate_nick

logger = logging.getLogger(__name__)

LETTER_SENT = "account/messages/email_confirmation_sent.txt"
LETTER_FAILED = _("We could not send the letter. Check the address, or try again in a few minutes.")


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    """Teaches allauth our nicks and our wording."""

    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "duplicate_email": _("This is already your e-mail address."),
        "email_taken": _("Another account already has this e-mail address."),
        "enter_current_password": _("This is not your current password."),
        "rate_limited": _("Too many tries. Wait a few minutes and try again."),
        "too_many_login_attempts": _("Too many tries. Wait a few minutes and try again."),
        "username_password_mismatch": _("Wrong nick or password."),
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        nick = normalized(username)
        validate_nick(nick)
        if not shallow:
            User(username=nick).clean()
        return nick

    def save_user(self, request: HttpRequest, user: User, form: Any, commit: bool = True) -> User:
        """Raises ValidationError if someone took the nick since the form checked it."""
        super().save_user(request, user, form, commit=False)
        if commit:
            try:
                with transaction.atomic():
                    if guest := request.META.get(GUEST):
                        guests.take_over(user, guest.pk)
                    user.save()
            except IntegrityError:
                raise ValidationError({"username": NICK_TAKEN}) from None
        return user

    def login(self, request: HttpRequest, user: User) -> None:
        """Django keeps a visitor's session but empties a guest's, as it was another login's."""
        keys = [*settings.GUEST_SESSION_KEYS, second_factor.PROVED] if GUEST in request.META else []
        kept = {key: request.session[key] for key in keys if key in request.session}
        super().login(request, user)
        request.session.update(kept)

    def is_reauthentication_required(self, **kwargs: Any) -> bool:
        """Whoever logs in only with Google has nothing to type until they have an app."""
        has_a_way = self.get_reauthentication_methods(context.request.user)
        return bool(has_a_way and super().is_reauthentication_required(**kwargs))

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        # All spellings that find one account share its count of failed logins.
        if "username" in credentials:
            credentials["username"] = nick_key(credentials["username"])
        super().pre_authenticate(request, **credentials)

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("settings")

    def is_safe_url(self, url: str) -> bool:
        """Not a bare word, which Django would take for a route's name."""
        try:
            return url.startswith(("/", "http://", "https://")) and super().is_safe_url(url)
        except ValueError:
            return False

    def send_mail(self, template_prefix: str, email: str, details: dict[str, Any]) -> None:
        """A letter that cannot be sent is told of, and the sign-up that caused it goes on."""
        request = context.request
        try:
            super().send_mail(template_prefix, email, details)
        except mail.FAULTS as error:
            logger.error("EMAIL_URL: could not send a letter: %s", mail.without_addresses(error))
            mail.note(request, sent=False)
            messages.error(request, LETTER_FAILED)
            # Or allauth would send no other for three minutes.
            ratelimit.clear(request, action="confirm_email", key=email.lower())
        else:
            mail.note(request, sent=True)

    def add_message(
        self, request: HttpRequest, level: int, message_template: str = "", *args: Any, **more: Any
    ) -> None:
        if message_template != LETTER_SENT or (mail.is_set_up() and not mail.has_failed(request)):
            super().add_message(request, level, message_template, *args, **more)
