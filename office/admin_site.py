"""The admin's door. Every page of it asks `has_permission`, and sends the refused to `login`."""

from typing import Any

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache

from accounts import second_factor

LISTED_FIRST = ["office", "accounts"]


class GuardedSite(admin.AdminSite):
    def has_permission(self, request: HttpRequest) -> bool:
        if not super().has_permission(request):
            return False
        return not settings.STAFF_NEED_SECOND_FACTOR or second_factor.is_proved(request)

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """The owner's own pages first, and the libraries' last."""
        order = [*LISTED_FIRST, *settings.OWN_APPS]
        return sorted(
            super().get_app_list(request, app_label),
            key=lambda app: [*order, app["app_label"]].index(app["app_label"]),
        )

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    @method_decorator(never_cache)
    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """It takes no password: it leads to whichever of allauth's steps is still missing."""
        bound_for = get_next_redirect_url(request) or reverse("admin:index")
        if not request.user.is_authenticated or request.user.is_guest:
            return redirect_to_login(bound_for)
        if not request.user.is_staff:
            raise PermissionDenied
        if self.has_permission(request):
            return redirect(bound_for)
        if second_factor.app_of(request.user.pk):
            return second_factor.ask_for_code(bound_for)
        return render(request, "mfa/required.html")
