"""A player's copy of their data, and the end of their account."""

from datetime import timedelta
from importlib import import_module
from typing import Any, Protocol, runtime_checkable

from allauth.usersessions.models import UserSession
from django.apps import apps
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import second_factor
from accounts.models import Deletion, User

# No nick can hold a space, so nobody can take such a name or be mistaken for it.
ANONYMOUS_NAME = "Anonīms {number}"
# By then the request that began a deletion has finished it, unless it was killed.
RESUMED_AFTER = timedelta(minutes=1)
ERASED_COLUMNS = (
    "username",
    "email",
    "mark",
    "password",
    "last_login",
    "is_active",
    "is_staff",
    "is_superuser",
)


class DeletionRefusedError(Exception):
    """With the reason in the player's language."""


class Keeper(Protocol):
    """An app's module for what it keeps of a player. The OWN_DATA_KEEPERS setting lists them."""

    def collect(self, user: User) -> dict[str, Any]:
        """Merged into the player's download, and written as JSON."""

    def forget(self, user: User) -> None:
        """Once the account has its anonymous name, and again if that was cut short.

        It runs in no transaction, and writes in short steps.
        """


@runtime_checkable
class Objector(Protocol):
    """A keeper that may also stand in a deletion's way."""

    def check_deletion(self, user: User) -> None:
        """With the account locked, so it must lock no table. Raises DeletionRefusedError."""


def _keepers() -> list[Keeper]:
    return [import_module(name) for name in settings.OWN_DATA_KEEPERS]


def collect(user: User) -> dict[str, Any]:
    data: dict[str, Any] = {
        "exported_at": timezone.now(),
        "account": {
            "nick": user.username,
            "email": user.email,
            "mark": user.mark,
            "email_addresses": list(_email_addresses(user).values("email", "verified")),
            "linked_logins": [
                {"provider": login.provider, "id": login.uid, "data": login.extra_data}
                for login in linked_logins(user)
            ],
            "replaced_nicks": list(user.replaced_nicks.values_list("nick", flat=True)),
            "has_authenticator_app": second_factor.app_of(user.pk) is not None,
            "logins": [
                {"device": login.user_agent, "since": login.created_at}
                for login in UserSession.objects.filter(user=user)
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


def objection_to_deleting(user: User) -> str:
    """For the page, which offers no deletion that would be refused."""
    try:
        _check_deletion(user)
    except DeletionRefusedError as refusal:
        return str(refusal)
    return ""


def delete_account(user_id: int) -> None:
    """The row stays, so that others' history is whole. Raises DeletionRefusedError."""
    _erase(_close(user_id))


def resume_deletions() -> None:
    """Finish those that were cut short, and let go of the nicks whose bans have ended."""
    now = timezone.now()
    for deletion in Deletion.objects.filter(erased=False, at__lt=now - RESUMED_AFTER):
        _erase(deletion.user)
    # A request that overlapped a deletion may have added one.
    for deletion in Deletion.objects.filter(user__emailaddress__isnull=False):
        _email_addresses(deletion.user).delete()
    Deletion.objects.filter(erased=True).exclude(user__banned_until__gt=now).delete()


@transaction.atomic
def _close(user_id: int) -> User:
    user = User.objects.lock(user_id)
    _check_deletion(user)
    Deletion.objects.get_or_create(
        Deletion.digests(user.username) if user.is_banned else {}, user=user
    )
    user.username, user.email, user.last_login = ANONYMOUS_NAME.format(number=user.pk), "", None
    user.mark = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.set_unusable_password()
    user.save(update_fields=ERASED_COLUMNS)
    for relation in (user.groups, user.user_permissions, user.ignored, user.ignored_by):
        relation.clear()
    _email_addresses(user).delete()
    user.replaced_nicks.all().delete()
    second_factor.remove(user)
    UserSession.objects.filter(user=user).delete()
    for login in linked_logins(user):
        login.delete()
    about_user = LogEntry.objects.filter(
        content_type=ContentType.objects.get_for_model(User), object_id=str(user.pk)
    )
    about_user.update(object_repr=user.username)
    return user


def _check_deletion(user: User) -> None:
    for keeper in _keepers():
        if isinstance(keeper, Objector):
            keeper.check_deletion(user)


def _erase(user: User) -> None:
    for keeper in _keepers():
        keeper.forget(user)
    Deletion.objects.filter(user=user).update(erased=True)


def _email_addresses(user: User) -> QuerySet[Any]:
    addresses: QuerySet[Any] = apps.get_model("account.EmailAddress").objects.filter(user=user)
    return addresses


def linked_logins(user: User) -> list[Any]:
    if not apps.is_installed("allauth.socialaccount"):
        return []
    return list(apps.get_model("socialaccount.SocialAccount").objects.filter(user=user))
