"""A cache and a mailer whose services may be down without taking pages with them."""

import logging
import time
from collections.abc import Callable, Sequence
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from redis import RedisError

logger = logging.getLogger(__name__)

# So that tables do not wait out a timeout for every line of chat.
RETRY_REDIS_AFTER_SECONDS = 2.0

_local = LocMemCache("without-redis", {"OPTIONS": {"MAX_ENTRIES": 20_000}})


def _or_local(name: str) -> Callable[..., Any]:
    def method(cache: "PatientRedisCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= PatientRedisCache.retry_at:
            try:
                return getattr(RedisCache, name)(cache, *args, **kwargs)
            except RedisError as error:
                PatientRedisCache.retry_at = time.monotonic() + RETRY_REDIS_AFTER_SECONDS
                logger.warning("Rate limits count in this process alone: %r", error)
        return getattr(_local, name)(*args, **kwargs)

    return method


class PatientRedisCache(RedisCache):
    """While Redis is down, each process keeps the rate limits by itself."""

    retry_at = 0.0

    add = _or_local("add")
    get = _or_local("get")
    set = _or_local("set")
    touch = _or_local("touch")
    delete = _or_local("delete")
    has_key = _or_local("has_key")
    get_many = _or_local("get_many")
    set_many = _or_local("set_many")
    delete_many = _or_local("delete_many")
    _incr = _or_local("incr")

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        try:
            return int(self._incr(key, delta, version))
        except ValueError:
            # Redis went or came since the counter was added.
            return delta


class PatientEmailBackend(EmailBackend):
    """A letter that cannot be sent is logged, and the sign-up that caused it goes on."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        try:
            return super().send_messages(email_messages)
        except OSError as error:
            logger.error("EMAIL_URL: could not send a letter: %r", error)
            return 0
