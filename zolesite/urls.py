from django.apps import apps
from django.contrib import admin
from django.contrib.sitemaps.views import sitemap
from django.urls import include, path

from zolesite import views
from zolesite.public_pages import SITEMAPS
from zolesite.sections import views as sections

urlpatterns = [
    path("", sections.home, name="home"),
    path("compete/", sections.compete, name="compete"),
    path("organisers/", sections.organisers, name="organisers"),
    path("me/", sections.mine, name="mine"),
    path("me/waiting/", sections.waiting, name="waiting"),
    path("settings/", sections.settings, name="settings"),
    path("rules/", views.rules, name="rules"),
    path("privacy/", views.privacy, name="privacy"),
    path("terms/", views.terms, name="terms"),
    path("robots.txt", views.robots, name="robots"),
    path("sitemap.xml", sitemap, {"sitemaps": SITEMAPS}, name="sitemap"),
    path("site.webmanifest", views.manifest, name="manifest"),
    path("i18n/", include("django.conf.urls.i18n")),
    path("", include("lobby.urls")),
    path("", include("games.urls")),
    path("", include("ratings.urls")),
    path("", include("tournaments.urls")),
    path("", include("clubs.urls")),
    path("", include("training.urls")),
    path("", include("moderation.urls")),
    path("", include("notifications.urls")),
    path("picture/", include("zolesite.previews.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
]
if apps.is_installed("zolesite.google"):
    urlpatterns.insert(0, path("accounts/", include("zolesite.google.urls")))
