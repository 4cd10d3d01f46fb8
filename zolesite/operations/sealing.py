"""Keeps out of a backup whatever would let its reader into the running site.

Such columns are encrypted with a key made from the site's secret key, which no backup holds.
"""

import json
from base64 import urlsafe_b64encode
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import get_random_string, salted_hmac

# Text or JSON columns, by table.
SEALED = {
    "clubs_club": ["invitation_key"],
    "django_session": ["session_key", "session_data"],
    "mfa_authenticator": ["data"],
    "notifications_subscription": ["endpoint", "auth", "session_key"],
    "tournaments_sheet": ["key"],
    "usersessions_usersession": ["session_key"],
}
# A site with another key leaves these rows out, as a stand-in would lock their owners out.
LOST_WITH_THE_KEY = ("mfa_authenticator", "usersessions_usersession")
# It fits the shortest of those columns.
STAND_IN_LENGTH = 16


def key_digest() -> str:
    """Tells whether a site has the secret key that a backup was made with."""
    return salted_hmac("zolesite.backup.digest", "", algorithm="sha256").hexdigest()


class Seal:
    def __init__(self) -> None:
        key = salted_hmac("zolesite.backup.seal", "", algorithm="sha256").digest()
        self._fernet = Fernet(urlsafe_b64encode(key))

    def close(self, value: Any) -> str:
        return self._fernet.encrypt(json.dumps(value).encode()).decode()

    def open(self, sealed: Any) -> Any:
        """Raises ValueError."""
        try:
            return json.loads(self._fernet.decrypt(sealed))
        except (InvalidToken, TypeError):
            raise ValueError("an encrypted value is damaged") from None


def stand_in(sealed: Any) -> str:
    """For a site with another key: the row stays, and nobody knows its secret."""
    return get_random_string(STAND_IN_LENGTH)
