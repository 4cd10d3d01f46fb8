from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from accounts.nicks import nick_key, search_key

# The end of a permanent ban.
FOREVER = datetime(9000, 1, 1, tzinfo=UTC)


class User(AbstractUser):
    """A player. `username` is the nick."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    # Equal for nicks that people could mistake for each other.
    nick_key = models.CharField(max_length=150, unique=True, editable=False)
    # The nick without case and diacritics, for finding players.
    search_key = models.CharField(max_length=150, db_index=True, editable=False)
    is_guest = models.BooleanField(default=False)
    banned_until = models.DateTimeField(null=True, blank=True)
    muted_until = models.DateTimeField(null=True, blank=True)
    ignored = models.ManyToManyField(
        "self", symmetrical=False, related_name="ignored_by", blank=True
    )

    def save(self, *args: Any, update_fields: Iterable[str] | None = None, **kwargs: Any) -> None:
        self.nick_key = nick_key(self.username)
        self.search_key = search_key(self.username)
        if update_fields is not None and "username" in update_fields:
            update_fields = {*update_fields, "nick_key", "search_key"}
        super().save(*args, update_fields=update_fields, **kwargs)

    @property
    def is_banned(self) -> bool:
        return self.banned_until is not None and self.banned_until > timezone.now()

    @property
    def is_muted(self) -> bool:
        return self.muted_until is not None and self.muted_until > timezone.now()

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username
