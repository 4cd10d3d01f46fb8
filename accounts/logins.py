"""Where a member is logged in. allauth keeps the list, here with no address in it."""

from contextlib import suppress

from allauth.usersessions.models import UserSession
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import IntegrityError
from django.utils import timezone

from accounts.models import User
from accounts.sessions import SessionStore

# allauth's column cannot be empty.
NO_ADDRESS = "0.0.0.0"
# What to look for, in this order, as every browser also claims to be those after it.
BROWSERS = {
    "Edg": "Edge",
    "OPR": "Opera",
    "Opera": "Opera",
    "Samsung": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "CriOS": "Chrome",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
SYSTEMS = {name: name for name in ("Android", "iPhone", "iPad", "Windows", "Mac", "Linux")}


def device(user_agent: str) -> str:
    """Such as "Firefox, Android", which is all that is stored. Its own result stays as it is."""
    found = (
        next((name for sign, name in names.items() if sign in user_agent), "")
        for names in (BROWSERS, SYSTEMS)
    )
    return ", ".join(filter(None, found))


def end_all(user: User, but: str | None = None) -> None:
    listed = UserSession.objects.filter(user=user).exclude(session_key=but)
    Session.objects.filter(pk__in=listed.values("session_key")).delete()
    listed.delete()


def tidy_list() -> None:
    """Drop the logins that have ended, and add those that are older than the list."""
    live = Session.objects.filter(expire_date__gt=timezone.now())
    for login in UserSession.objects.exclude(session_key__in=live.values("pk")):
        login.delete()
    unlisted = list(live.exclude(pk__in=UserSession.objects.values("session_key")))
    members = set(User.objects.filter(is_guest=False, is_active=True).values_list("pk", flat=True))
    for session in unlisted:
        if (user_id := _owner(session)) in members:
            # Another process may be doing the same.
            with suppress(IntegrityError):
                UserSession.objects.create(user_id=user_id, session_key=session.pk)


def _owner(session: Session) -> int | None:
    """Not by `get_decoded`, which logs each one that an earlier secret key has signed."""
    try:
        data = signing.loads(session.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return None
    return int(data.get(auth.SESSION_KEY, 0))
