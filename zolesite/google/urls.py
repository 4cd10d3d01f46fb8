"""In place of allauth's own at these addresses."""

from django.urls import path

from zolesite.google import views

urlpatterns = [
    path("3rdparty/", views.linked, name="socialaccount_connections"),
    # A second way in, for a script of Google's that the site does not load.
    path("google/login/token/", views.not_offered),
]
