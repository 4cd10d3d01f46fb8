from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.http import HttpRequest

from accounts.models import User
from accounts.nicks import nick_key, normalized


class NickBackend(AuthenticationBackend):  # type: ignore[misc]
    """Finds a nick in any case and Unicode form. SQLite's `iexact` knows only ASCII."""

    def authenticate(self, request: HttpRequest | None, **credentials: Any) -> Any:
        if typed := credentials.get("username"):
            stored = User.objects.filter(nick_key=nick_key(typed)).first()
            credentials["username"] = stored.username if stored else normalized(typed)
        return super().authenticate(request, **credentials)
