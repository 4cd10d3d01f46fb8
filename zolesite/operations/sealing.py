"""Keeps out of a backup whatever would let its reader into the running site.

Such columns are encrypted with a key made from the site's secret key, which no backup holds.
"""

from base64 import urlsafe_b64encode
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.utils.crypto import get_random_string, salted_hmac

# Text columns, by table.
SEALED = {
    "django_session": ["session_key", "session_data"],
    "notifications_subscription": ["endpoint", "auth", "session_key"],
    "tournaments_sheet": ["key"],
}
# It fits the shortest of those columns.
STAND_IN_LENGTH = 16


def key_digest() -> str:
    """Tells whether a site has the secret key that a backup was made with."""
    return salted_hmac("zolesite.backup.digest", "", algorithm="sha256").hexdigest()


class Seal:
    def __init__(self) -> None:
        key = salted_hmac("zolesite.backup.seal", "", algorithm="sha256").digest()
        self._fernet = Fernet(urlsafe_b64encode(key))

    def close(self, text: str) -> str:
        return self._fernet.encrypt(text.encode()).decode()

    def open(self, sealed: Any) -> str:
        """Raises ValueError."""
        try:
            return self._fernet.decrypt(sealed).decode()
        except (InvalidToken, TypeError):
            raise ValueError("an encrypted value is damaged") from None


def stand_in(sealed: Any) -> str:
    """For a site with another key: the row stays, and nobody knows its secret."""
    return get_random_string(STAND_IN_LENGTH)
