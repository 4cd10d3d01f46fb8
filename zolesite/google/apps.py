from django.apps import AppConfig


class GoogleConfig(AppConfig):
    name = "zolesite.google"
    # allauth's provider has the plain name.
    label = "google_sign_in"
