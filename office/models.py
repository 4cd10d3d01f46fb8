from datetime import timedelta
from typing import Self

from django.core.exceptions import ValidationError
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from accounts.language_cookie import in_language

ANNOUNCEMENT_LENGTH = 300


class AnnouncementQuerySet(models.QuerySet["Announcement"]):
    def current(self) -> Self:
        now = timezone.now()
        return self.filter(starts_at__lte=now, ends_at__gt=now)

    def restarts(self) -> Self:
        return self.filter(kind=Announcement.Kind.RESTART)


class Announcement(models.Model):
    class Kind(models.TextChoices):
        NEWS = "news", _("News")
        RESTART = "restart", _("Warning of a restart")

    kind = models.CharField(
        pgettext_lazy("announcement", "Kind"),
        max_length=7,
        choices=Kind,
        default=Kind.NEWS,
        help_text=_("A warning of a restart is seen at the tables too, and needs no text."),
    )
    text_lv = models.CharField("Latviski", max_length=ANNOUNCEMENT_LENGTH, blank=True)
    text_en = models.CharField("In English", max_length=ANNOUNCEMENT_LENGTH, blank=True)
    text_ru = models.CharField("По-русски", max_length=ANNOUNCEMENT_LENGTH, blank=True)
    starts_at = models.DateTimeField(_("Shown from"), default=timezone.now)
    ends_at = models.DateTimeField(
        _("Shown until"), help_text=_("Riga time. For a restart, when you will do it.")
    )
    # The last account whose bell has it, or None when all have.
    told_up_to = models.BigIntegerField(null=True, default=0, editable=False)

    objects = AnnouncementQuerySet.as_manager()

    class Meta:
        verbose_name = _("announcement")
        verbose_name_plural = _("announcements")

    def __str__(self) -> str:
        if text := in_language({"lv": self.text_lv, "en": self.text_en, "ru": self.text_ru}):
            return text
        begins, ends = timezone.localtime(self.starts_at), timezone.localtime(self.ends_at)
        return gettext(
            "The site will restart at about %(time)s, Riga time. Your game will go on from where"
            " it stands."
        ) % {"time": ends.strftime("%H:%M" if ends.date() == begins.date() else "%H:%M (%d.%m.)")}

    def clean(self) -> None:
        if not (self.is_restart or self.text_lv or self.text_en or self.text_ru):
            raise ValidationError({"text_lv": _("Write it in at least one language.")})
        if self.starts_at and self.ends_at and self.ends_at <= self.starts_at:
            raise ValidationError({"ends_at": _("It must end after it begins.")})

    @property
    def is_restart(self) -> bool:
        return self.kind == self.Kind.RESTART

    @property
    def time_left(self) -> timedelta:
        return self.ends_at - timezone.now()


class Day(models.Model):
    """One day's figures. They name nobody, so they outlive the accounts that they count."""

    date = models.DateField(primary_key=True)
    new_players = models.PositiveIntegerField()
    returning_players = models.PositiveIntegerField()
    # Those who were new a day or a week earlier, and how many of them played on this day.
    new_a_day_ago = models.PositiveIntegerField()
    back_after_a_day = models.PositiveIntegerField()
    new_a_week_ago = models.PositiveIntegerField()
    back_after_a_week = models.PositiveIntegerField()
    deals_with_people = models.PositiveIntegerField()
    deals_with_computer = models.PositiveIntegerField()
    found_company = models.PositiveIntegerField()
    gave_up = models.PositiveIntegerField()
    median_wait = models.PositiveIntegerField(help_text="In seconds, of those who found company.")
    online_tournaments = models.PositiveIntegerField()
    real_tournaments = models.PositiveIntegerField()
    open_cases = models.PositiveIntegerField()

    class Meta:
        verbose_name = verbose_name_plural = _("how the site is doing")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return str(self.date)


class Wait(models.Model):
    """Someone's wait for company at a public table. It names them only while it lasts."""

    player = models.BigIntegerField(null=True, unique=True, help_text="An account's id.")
    began_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)
    found_company = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"A wait since {self.began_at}"


class Error(models.Model):
    """All the errors of one kind at one place in the code."""

    fingerprint = models.CharField(max_length=64, unique=True, editable=False)
    title = models.TextField(_("Error"))
    trace = models.TextField(_("Where in the code"))
    count = models.PositiveIntegerField(_("Times"), default=0)
    first_at = models.DateTimeField(_("First seen"), default=timezone.now)
    last_at = models.DateTimeField(_("Last seen"), default=timezone.now)
    mailed_count = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("error")
        verbose_name_plural = _("errors")
        default_permissions = ["view", "delete"]
        ordering = ["-last_at"]

    def __str__(self) -> str:
        return self.title


class Chore(models.Model):
    """When something was last done, by whichever process."""

    BACKUP = "backup"

    name = models.CharField(max_length=40, primary_key=True)
    done_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def note(cls, name: str) -> None:
        cls.objects.update_or_create({"done_at": timezone.now()}, name=name)

    @classmethod
    def was_done(cls, name: str, within: timedelta) -> bool:
        return cls.objects.filter(name=name, done_at__gt=timezone.now() - within).exists()

    @classmethod
    def claim(cls, name: str, every: timedelta) -> bool:
        """True for one caller, and then for nobody until the time has passed."""
        now = timezone.now()
        if cls.objects.get_or_create(name=name)[1]:
            return True
        return bool(cls.objects.filter(name=name, done_at__lte=now - every).update(done_at=now))
