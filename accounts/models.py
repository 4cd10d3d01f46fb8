from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from typing import Any, ClassVar, Self

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from accounts.language_cookie import in_language
from accounts.nicks import nick_key, search_key, stroke_key

# The end of a permanent ban.
FOREVER = datetime(9000, 1, 1, tzinfo=UTC)

NICK_TAKEN = _("This nick, or one that looks just like it, is taken.")


class PlayerManager(UserManager["User"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(nick_key=nick_key(username or ""))

    def lock(self, user_id: int) -> "User":
        """Until the transaction ends, so that seating, sanctions and deletion take turns."""
        return self.select_for_update(no_key=True).get(pk=user_id)

    def mistakable_for(self, nick: str) -> models.QuerySet["User"]:
        return self.filter(
            models.Q(nick_key=nick_key(nick)) | models.Q(stroke_key=stroke_key(nick))
        )

    def create_superuser(self, username: str, *args: Any, **kwargs: Any) -> "User":
        # createsuperuser calls no `clean`, but it does report a ValidationError.
        self.model(username=username).clean()
        return super().create_superuser(username, *args, **kwargs)


class User(AbstractUser):
    """A player. `username` is the nick."""

    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    # One of these two is equal for any nicks that people could mistake for each other.
    nick_key = models.CharField(max_length=150, unique=True, editable=False)
    stroke_key = models.CharField(max_length=150, unique=True, editable=False)
    # The nick without case and diacritics, for finding players.
    search_key = models.CharField(max_length=150, db_index=True, editable=False)
    is_guest = models.BooleanField(default=False)
    # The code of a `games.board.marks.Mark`, once the player has chosen one.
    mark = models.CharField(max_length=20, blank=True, default="", db_default="")
    banned_until = models.DateTimeField(null=True, blank=True)
    muted_until = models.DateTimeField(null=True, blank=True)
    ignored = models.ManyToManyField(
        "self", symmetrical=False, related_name="ignored_by", blank=True
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    # The columns as this object last read or wrote them.
    _stored: dict[str, Any] = {}

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")

    def save(self, *args: Any, update_fields: Iterable[str] | None = None, **kwargs: Any) -> None:
        """Writes only what has changed, and nothing to an account that was deleted meanwhile.

        allauth and Django's commands save the whole row, which would undo a ban made since.
        """
        self.nick_key = nick_key(self.username)
        self.stroke_key = stroke_key(self.username)
        self.search_key = search_key(self.username)
        if update_fields is not None and "username" in update_fields:
            update_fields = {*update_fields, "nick_key", "stroke_key", "search_key"}
        if update_fields is None and self._stored and not self._state.adding:
            update_fields = list(dict(self._columns().items() - self._stored.items()))
        with transaction.atomic(savepoint=False):
            if not (self._stored.get("is_active") and self._has_closed()):
                super().save(*args, update_fields=update_fields, **kwargs)
                self._note_stored(update_fields)

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        user = super().from_db(db, field_names, values)
        user._stored = dict(zip(field_names, values, strict=True))
        return user

    def refresh_from_db(
        self, using: str | None = None, fields: Iterable[str] | None = None, *args: Any, **more: Any
    ) -> None:
        super().refresh_from_db(using, fields, *args, **more)
        self._note_stored(fields)

    def _columns(self) -> dict[str, Any]:
        names = {field.attname for field in self._meta.concrete_fields} - self.get_deferred_fields()
        return {name: getattr(self, name) for name in names}

    def _note_stored(self, names: Iterable[str] | None) -> None:
        columns = self._columns()
        noted = columns.keys() if names is None else columns.keys() & set(names)
        self._stored = self._stored | {name: columns[name] for name in noted}

    def _has_closed(self) -> bool:
        row = User.objects.select_for_update(no_key=True).filter(pk=self.pk)
        return row.values_list("is_active", flat=True).first() is False

    def clean(self) -> None:
        super().clean()
        others = User.objects.mistakable_for(self.username).exclude(pk=self.pk)
        replaced = ReplacedNick.objects.filter(nick_key=nick_key(self.username))
        if others.exists() or replaced.exists() or Deletion.holds(self.username):
            raise ValidationError(NICK_TAKEN, code="nick_taken")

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


class Promotion(models.Model):
    """A guest has signed up, and the other apps have yet to catch up with that."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Promotion of {self.user_id}"


class Deletion(models.Model):
    """What is left to do about a deleted account: erasing its data, and waiting out its ban."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="deletion")
    at = models.DateTimeField(default=timezone.now)
    erased = models.BooleanField(default=False)
    # Keyed hashes of the former nick's keys, if the account was banned.
    nick_digest = models.CharField(max_length=64, blank=True, db_index=True)
    stroke_digest = models.CharField(max_length=64, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"Deletion of {self.user_id}"

    @staticmethod
    def digests(nick: str) -> dict[str, str]:
        keys = {"nick_digest": nick_key(nick), "stroke_digest": stroke_key(nick)}
        return {
            field: salted_hmac("accounts.held_nick", key, algorithm="sha256").hexdigest()
            for field, key in keys.items()
        }

    @classmethod
    def holds(cls, nick: str) -> bool:
        """Whether this passes for the nick of a deleted account whose ban still runs."""
        alike = models.Q(*cls.digests(nick).items(), _connector=models.Q.OR)
        return cls.objects.filter(alike, user__banned_until__gt=timezone.now()).exists()


class ReplacedNick(models.Model):
    """One that a moderator took away. It stays taken, and still logs its owner in."""

    user = models.ForeignKey(User, models.CASCADE, related_name="replaced_nicks")
    nick = models.CharField(max_length=150)
    nick_key = models.CharField(max_length=150, db_index=True)
    replacement = models.CharField(max_length=150)
    decision = models.BigIntegerField(help_text="The id of the moderators' decision.")

    def __str__(self) -> str:
        return self.nick


class Owner(models.Model):
    """Who answers for the site. There is one row at most."""

    ONLY = 1

    id = models.PositiveSmallIntegerField(primary_key=True, default=ONLY, editable=False)
    name = models.CharField(
        _("Your name, or your organisation's"),
        max_length=100,
        help_text=_("Shown at the foot of every page and letter."),
    )
    email = models.EmailField(
        _("E-mail"), help_text=_("Shown to everyone. The site's errors are mailed here too.")
    )
    details = models.CharField(
        _("Postal address and registration number"),
        max_length=200,
        blank=True,
        help_text=_("Optional. Shown in the terms and on the privacy page."),
    )
    terms_lv = models.TextField("Latviski", max_length=10_000, blank=True)
    terms_en = models.TextField("In English", max_length=10_000, blank=True)
    terms_ru = models.TextField("По-русски", max_length=10_000, blank=True)
    privacy_lv = models.TextField("Latviski", max_length=10_000, blank=True)
    privacy_en = models.TextField("In English", max_length=10_000, blank=True)
    privacy_ru = models.TextField("По-русски", max_length=10_000, blank=True)

    class Meta:
        verbose_name = verbose_name_plural = _("who runs the site")
        default_permissions = ["change"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def contact(cls) -> str:
        return cls.objects.values_list("email", flat=True).first() or ""

    @property
    def terms(self) -> str:
        return in_language({"lv": self.terms_lv, "en": self.terms_en, "ru": self.terms_ru})

    @property
    def privacy(self) -> str:
        return in_language({"lv": self.privacy_lv, "en": self.privacy_en, "ru": self.privacy_ru})
