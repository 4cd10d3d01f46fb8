"""What a moderator may see and decide."""

from django.contrib.auth.models import Group, Permission
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.access import MODERATOR_PERMISSION
from moderation.models import Case

GROUP = "Moderators"
DECIDE = "moderation.decide_case"
PERMISSIONS = ("moderation.view_case", "moderation.view_action", DECIDE, MODERATOR_PERMISSION)


def visible_cases(moderator: User) -> QuerySet[Case]:
    """All but those in which they are accused, which would tell them who reported them."""
    return Case.objects.exclude(subject=moderator).exclude(evidence__accomplice=moderator)


def may_decide(moderator: User) -> bool:
    return moderator.has_perm(DECIDE) and not moderator.is_banned


def check_may_act(moderator: User, subject_id: int, case: Case | None) -> None:
    """Raises PermissionDenied."""
    involved = case is not None and not visible_cases(moderator).filter(pk=case.pk).exists()
    if not may_decide(moderator) or moderator.pk == subject_id or involved:
        raise PermissionDenied


@transaction.atomic
def grant(user: User) -> None:
    group, _ = Group.objects.get_or_create(name=GROUP)
    names = (name.split(".") for name in PERMISSIONS)
    group.permissions.set(
        Permission.objects.get(content_type__app_label=app, codename=code) for app, code in names
    )
    user.groups.add(group)
    user.is_staff = True
    user.save(update_fields=["is_staff"])


@transaction.atomic
def revoke(user: User) -> None:
    user.groups.remove(*Group.objects.filter(name=GROUP))
    user.is_staff = user.is_superuser or user.groups.exists() or user.user_permissions.exists()
    user.save(update_fields=["is_staff"])
