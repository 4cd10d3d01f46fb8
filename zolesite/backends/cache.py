"""A cache whose Redis may be down without taking pages with it."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

from zolesite.config.services import LOCAL_CACHE

logger = logging.getLogger(__name__)

# So that tables do not wait out a timeout for every line of chat.
RETRY_REDIS_AFTER_SECONDS = 2.0

_local = LocMemCache("without-redis", {"OPTIONS": LOCAL_CACHE})


def _or_local(name: str) -> Callable[..., Any]:
    def method(cache: "RedisOrLocalCache", *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= RedisOrLocalCache.retry_at:
            try:
                return getattr(RedisCache, name)(cache, *args, **kwargs)
            except RedisError as error:
                RedisOrLocalCache.retry_at = time.monotonic() + RETRY_REDIS_AFTER_SECONDS
                logger.warning("Rate limits count in this process alone: %r", error)
        return getattr(_local, name)(*args, **kwargs)

    return method


class RedisOrLocalCache(RedisCache):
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
