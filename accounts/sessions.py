"""The session engine: Django's own, but a cookie that cannot be a key is never looked up."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # PostgreSQL refuses even to compare text that holds a NUL.
        is_key = session_key and session_key.isascii() and session_key.isalnum()
        super().__init__(session_key if is_key else None)
