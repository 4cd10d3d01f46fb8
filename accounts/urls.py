from django.urls import include, path, re_path
from django.views.decorators.debug import sensitive_post_parameters

from accounts import views

urlpatterns = [
    path("signup/", views.SignupView.as_view(), name="account_signup"),
    path("email/", sensitive_post_parameters()(views.EmailView.as_view()), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", views.confirm_email, name="account_confirm_email"
    ),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    path("2fa/authenticate/", views.ask_for_code, name="mfa_authenticate"),
    path("2fa/", views.to_settings, {"part": "account"}, name="mfa_index"),
    path("data/", views.to_settings, {"part": "data"}, name="account_own_data"),
    path("data/download/", views.download, name="account_download"),
    path("delete/", views.delete, name="account_delete"),
    path("", include("allauth.urls")),
]
