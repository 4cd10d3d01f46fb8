from importlib import import_module

from django.apps import AppConfig


class GoogleConfig(AppConfig):
    name = "zolesite.google"
    label = "google_login"

    def ready(self) -> None:
        import_module("zolesite.google.receivers")
