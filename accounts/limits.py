"""Rate limits, counted in Django's cache so that all server processes share them."""

import hashlib
import time
from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.core.cache import cache
from django.http import HttpRequest

# The window slides in steps of one slice, so a use counts for at most a tenth too long.
SLICES = 10


@dataclass(frozen=True)
class Limit:
    """At most `count` uses in any `seconds`."""

    name: str
    count: int
    seconds: int


def allow(limit: Limit, key: str | int) -> bool:
    """Count one use if the limit has room for it. A refused use is not counted."""
    *earlier, current = _counters(limit, key)
    room = limit.count - sum(cache.get_many(earlier).values())
    cache.add(current, 0, timeout=2 * limit.seconds)
    # Count first and look after: `incr` is atomic, so two callers cannot both take the last use.
    if cache.incr(current) <= room:
        return True
    cache.decr(current)
    return False


def exhausted(limit: Limit, key: str | int) -> bool:
    """Whether the next use would be refused. Counts nothing."""
    used: int = sum(cache.get_many(_counters(limit, key)).values())
    return used >= limit.count


def client_address(request: HttpRequest) -> str:
    """The visitor's IP address, believing only the proxies that the operator trusts."""
    return str(get_adapter(request).get_client_ip(request))


def asker(request: HttpRequest) -> str:
    """Whose share of costly work a request takes. Anyone can have many guests, but one address."""
    user = request.user
    return str(user.pk) if user.is_authenticated and not user.is_guest else client_address(request)


def _counters(limit: Limit, key: str | int) -> list[str]:
    """The cache keys of the window's slices, oldest first."""
    # Hashed, as a key may be any text of any length.
    owner = hashlib.sha256(str(key).encode()).hexdigest()
    now = int(time.time() * SLICES / limit.seconds)
    return [f"limit:{limit.name}:{owner}:{step}" for step in range(now - SLICES, now + 1)]
