"""Of what Google tells, only the account's id and address are kept."""

from typing import Any

from allauth.socialaccount.models import SocialAccount
from django.apps import apps
from django.db import connection
from django.db.models.signals import post_migrate, pre_save
from django.dispatch import receiver

KEPT = ("sub", "id", "email", "email_verified")
PERSONAL = ("name", "given_name", "family_name", "picture")


@receiver(pre_save, sender=SocialAccount)
def keep_only_the_address(instance: SocialAccount, **kwargs: Any) -> None:
    instance.extra_data = {key: value for key, value in instance.extra_data.items() if key in KEPT}


@receiver(post_migrate, sender=apps.get_app_config("socialaccount"))
def forget_names_and_photos(**kwargs: Any) -> None:
    """Earlier releases stored them. Not a migration, as a backup would then need Google on."""
    if SocialAccount._meta.db_table in connection.introspection.table_names():
        for login in SocialAccount.objects.filter(extra_data__has_any_keys=PERSONAL):
            login.save(update_fields=["extra_data"])
