from typing import Any

from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from accounts.models import User


class GoogleAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def pre_social_login(self, request: HttpRequest, sociallogin: Any) -> None:
        """Or whoever found a browser logged in could link their own Google account to it."""
        if sociallogin.state.get("process", "login") != "login":
            raise PermissionDenied

    def populate_user(self, request: HttpRequest, sociallogin: Any, data: dict[str, Any]) -> User:
        """The site has no use for a person's real name."""
        user: User = sociallogin.user
        user.email = data.get("email") or ""
        return user
