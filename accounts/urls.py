from django.urls import include, path

from accounts import views

urlpatterns = [
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("data/", views.own_data, name="account_own_data"),
    path("data/download/", views.download, name="account_download"),
    path("delete/", views.delete, name="account_delete"),
    path("", include("allauth.urls")),
]
