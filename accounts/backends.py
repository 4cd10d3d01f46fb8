from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.http import HttpRequest

from accounts.models import User
from accounts.nicks import nick_key, normalized


class NickBackend(AuthenticationBackend):  # type: ignore[misc]
    """Finds a nick in any case and Unicode form. SQLite's `iexact` knows only ASCII."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        if typed := credentials.get("username"):
            key = nick_key(typed)
            stored = (
                User.objects.filter(nick_key=key).first()
                or User.objects.filter(replaced_nicks__nick_key=key).first()
            )
            credentials["username"] = stored.username if stored else normalized(typed)
        return super().authenticate(request, **credentials)
