from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("zolesite.pages")),
    path("", include("lobby.urls")),
    path("", include("games.urls")),
    path("", include("ratings.urls")),
    path("", include("moderation.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
]
