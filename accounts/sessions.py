"""The session engine: Django's own, with care for what visitors can send and store."""

from django.contrib import auth
from django.contrib.sessions.backends import db

# Anyone can make a session that holds no login, as by answering a puzzle.
VISITORS_SECONDS = 14 * 24 * 3600


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL refuses even to compare text that holds a NUL.
        is_key = session_key and session_key.isascii() and session_key.isalnum()
        super().__init__(session_key if is_key else None)

    def get_session_cookie_age(self) -> int:
        return super().get_session_cookie_age() if auth.SESSION_KEY in self else VISITORS_SECONDS
