from datetime import date

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from training.puzzles import rating
from training.puzzles.finder import Find

USER = settings.AUTH_USER_MODEL


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def in_use(self) -> "PuzzleQuerySet":
        return self.filter(retired_at=None)

    def of_the_day(self, today: date) -> "Puzzle | None":
        """Each has its day before any has a second. Two who ask at once choose alike."""
        prime = 1_000_003
        mixed = models.F("pk") * pow(2, today.toordinal(), prime) % prime
        is_todays = models.Case(models.When(featured_on=today, then=0), default=1)
        longest_ago = models.F("featured_on").asc(nulls_first=True)
        puzzle = self.in_use().order_by(is_todays, longest_ago, mixed).first()
        if puzzle and puzzle.featured_on != today:
            self.filter(pk=puzzle.pk).update(featured_on=today)
        return puzzle


class Puzzle(models.Model):
    deck = models.CharField(max_length=80, unique=True, help_text="A deal gives one at most.")
    theme = models.CharField(_("Theme"), max_length=8)
    content = models.JSONField(help_text="A Find. It holds the answer.")
    rating = models.SmallIntegerField(_("Rating"), db_index=True)
    tries = models.PositiveIntegerField(_("Tries"), default=0)
    added_on = models.DateField(default=timezone.localdate)
    featured_on = models.DateField(null=True, blank=True, help_text="As the puzzle of the day.")
    retired_at = models.DateTimeField(_("Retired"), null=True, blank=True)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")
        default_permissions = ["view", "change"]

    def __str__(self) -> str:
        return gettext("Puzzle %(number)s") % {"number": self.pk}

    def get_absolute_url(self) -> str:
        return reverse("training:puzzle", args=[self.pk])

    @cached_property
    def find(self) -> Find:
        return msgspec.convert(self.content, Find)


class Solver(models.Model):
    """A member's rating at puzzles."""

    user = models.OneToOneField(USER, models.CASCADE, primary_key=True, related_name="solver")
    rating = models.SmallIntegerField(default=rating.START)
    tries = models.PositiveIntegerField(default=0)
    solved = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"Solver {self.pk}"


class Complaint(models.TextChoices):
    ANSWER = "answer", _("The answer is wrong")
    REASON = "reason", _("The explanation does not fit")
    DULL = "dull", _("It teaches nothing")


class FirstTry(models.Model):
    """A member's first answer to a puzzle, and what they may have had against it."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="first_tries", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="first_tries")
    at = models.DateTimeField(default=timezone.now)
    choice = models.CharField(max_length=10)
    is_right = models.BooleanField()
    rating_change = models.SmallIntegerField()
    complaint = models.CharField(max_length=8, blank=True, choices=Complaint)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_first_try")]

    def __str__(self) -> str:
        return f"{self.user_id} at puzzle {self.puzzle_id}"
