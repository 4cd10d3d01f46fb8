from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import pgettext_lazy


class ClubsConfig(AppConfig):
    name = "clubs"
    verbose_name = pgettext_lazy("of players", "Clubs")

    def ready(self) -> None:
        import_module("clubs.receivers")
