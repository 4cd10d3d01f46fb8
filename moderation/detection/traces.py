"""Which accounts share a browser or a network. Neither is stored, only a keyed hash of it."""

import ipaddress
from collections import defaultdict
from datetime import timedelta

from django.core.cache import cache
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.models import User
from moderation.detection.collusion.detector import Link
from moderation.models import Trace

KEPT = timedelta(days=90)
SECONDS_BETWEEN_WRITES = 3600
# An IPv6 home has a whole block, and each device in it keeps changing its address.
HOME_PREFIX = 64


def note(user_id: int, kind: Link, value: str) -> bool:
    """False if it was noted only a moment ago."""
    digest = _digest(kind, value)
    if not cache.add(f"trace:{user_id}:{digest}", True, SECONDS_BETWEEN_WRITES):
        return False
    fields = {"kind": kind.value, "seen_at": timezone.now()}
    Trace.objects.update_or_create(fields, user_id=user_id, digest=digest)
    return True


def network_of(address: str) -> str:
    """Raises ValueError."""
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv4Address):
        return str(parsed)
    return str(parsed.ipv4_mapped or ipaddress.ip_network((parsed, HOME_PREFIX), strict=False))


def links(user_id: int) -> dict[int, frozenset[Link]]:
    """What each other account shares with this one."""
    shared = _kept().filter(digest__in=_kept().filter(user=user_id).values("digest"))
    found: dict[int, frozenset[Link]] = defaultdict(frozenset)
    for other, kind in shared.exclude(user=user_id).values_list("user", "kind").distinct():
        found[other] |= {Link(kind)}
    return dict(found)


def users_of(browser: str) -> list[int]:
    seen = _kept().filter(digest=_digest(Link.BROWSER, browser))
    return list(seen.values_list("user", flat=True))


def purge() -> None:
    now = timezone.now()
    for stale in (Q(seen_at__lte=now - KEPT), Q(user__in=User.objects.filter(is_active=False))):
        Trace.objects.filter(stale).exclude(_is_kept()).delete()


def _digest(kind: Link, value: str) -> str:
    return salted_hmac(f"moderation.trace.{kind}", value, algorithm="sha256").hexdigest()


def _kept() -> QuerySet[Trace]:
    return Trace.objects.filter(_is_kept())


def _is_kept() -> Q:
    """A deleted account's are kept for as long as a sanction, or deleting would shake it off."""
    now = timezone.now()
    sanctioned = Q(user__banned_until__gt=now) | Q(user__muted_until__gt=now)
    return (Q(user__is_active=False) & sanctioned) | Q(user__is_active=True, seen_at__gt=now - KEPT)
