"""A player's copy of their data, and the end of their account."""

from importlib import import_module
from typing import Any, Protocol

from django.apps import apps
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import User

# No nick can hold a space, so nobody can take such a name or be mistaken for it.
ANONYMOUS_NAME = "Anonīms {number}"


class DeletionRefusedError(Exception):
    """With the reason in the player's language."""


class Keeper(Protocol):
    """An app's module for what it keeps of a player. The OWN_DATA_KEEPERS setting lists them."""

    def collect(self, user: User) -> dict[str, Any]:
        """Merged into the player's download, and written as JSON."""

    def forget(self, user: User, former_nick: str) -> None:
        """Inside the deletion's transaction, once the account has its anonymous name.

        May raise DeletionRefusedError.
        """


def _keepers() -> list[Keeper]:
    return [import_module(name) for name in settings.OWN_DATA_KEEPERS]


def collect(user: User) -> dict[str, Any]:
    data: dict[str, Any] = {
        "exported_at": timezone.now(),
        "account": {
            "nick": user.username,
            "email": user.email,
            "email_addresses": list(_email_addresses(user).values("email", "verified")),
            "linked_logins": [
                {"provider": login.provider, "id": login.uid, "data": login.extra_data}
                for login in _linked_logins(user)
            ],
            "joined_at": user.date_joined,
            "last_login": user.last_login,
            "banned_until": user.banned_until,
            "muted_until": user.muted_until,
            "ignored": list(user.ignored.values_list("username", flat=True)),
        },
    }
    for keeper in _keepers():
        data |= keeper.collect(user)
    return data


@transaction.atomic
def delete_account(user_id: int) -> None:
    """The row stays, so that others' history is whole. Raises DeletionRefusedError."""
    user = User.objects.lock(user_id)
    former_nick = user.username
    user.username, user.email, user.last_login = ANONYMOUS_NAME.format(number=user.pk), "", None
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save()
    for relation in (user.groups, user.user_permissions, user.ignored, user.ignored_by):
        relation.clear()
    _email_addresses(user).delete()
    for login in _linked_logins(user):
        login.delete()
    about_user = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    )
    about_user.update(object_repr=user.username)
    for keeper in _keepers():
        keeper.forget(user, former_nick)


def _email_addresses(user: User) -> QuerySet[Any]:
    addresses: QuerySet[Any] = apps.get_model("account.EmailAddress").objects.filter(user=user)
    return addresses


def _linked_logins(user: User) -> list[Any]:
    if not apps.is_installed("allauth.socialaccount"):
        return []
    return list(apps.get_model("socialaccount.SocialAccount").objects.filter(user=user))
