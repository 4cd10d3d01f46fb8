from django.apps import AppConfig, apps
from django.db.models.signals import pre_migrate


class SiteConfig(AppConfig):
    name = "zolesite"

    def ready(self) -> None:
        from zolesite.operations.one_release import check_before_migrating

        # The signal comes once for each app that has models.
        pre_migrate.connect(check_before_migrating, sender=apps.get_app_config("games"))
