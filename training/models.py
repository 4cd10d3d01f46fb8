from datetime import date

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.bots.decisions import after_choices
from games.engine import Deal
from games.engine.shuffle import commitment, new_seed
from training.daily import dealing
from training.puzzles import rating
from training.puzzles.finder import Find

USER = settings.AUTH_USER_MODEL
# Between the choices of a deal, where they are stored as text.
SEPARATOR = ","


class Day(models.Model):
    """A day's deals. It is made a day ahead, so show it only through `training.daily.days`."""

    date = models.DateField(unique=True)
    seed = models.CharField(max_length=64, default=new_seed, help_text="Secret until it is over.")
    is_ready = models.BooleanField(default=False)
    claimed_until = models.DateTimeField(
        null=True, blank=True, help_text="No other process deals it before then."
    )
    is_settled = models.BooleanField(default=False, help_text="Its entries hold their results.")

    def __str__(self) -> str:
        return self.date.isoformat()

    def get_absolute_url(self) -> str:
        return reverse("training:day", args=[self.date])

    @property
    def commitment(self) -> str:
        return commitment(self.seed)


class DailyDeal(models.Model):
    day = models.ForeignKey(Day, models.CASCADE, related_name="deals")
    number = models.PositiveSmallIntegerField()
    draw = models.PositiveSmallIntegerField(help_text="Which shuffle of the day's seed it is.")
    deck = models.CharField(max_length=80)

    class Meta:
        ordering = ["day_id", "number"]
        constraints = [models.UniqueConstraint(fields=["day", "number"], name="one_daily_deal")]

    def __str__(self) -> str:
        return gettext("Deal %(number)s") % {"number": self.number}

    @property
    def cards(self) -> Deal:
        return dealing.laid_out(self.deck, self.number)


class Reply(models.Model):
    """An opponent's decision. The first one stored for a position is everyone's."""

    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="replies", db_index=False)
    history = models.CharField(max_length=120, blank=True)
    choice = models.CharField(max_length=10)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["deal", "history"], name="one_reply")]

    def __str__(self) -> str:
        return f"Reply {self.pk}"


class Entry(models.Model):
    """One attempt at a day: a player's, or that of a computer level as a yardstick."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="entries")
    user = models.ForeignKey(USER, models.CASCADE, "daily_entries", null=True, blank=True)
    level = models.CharField(max_length=8, blank=True)
    is_ranked = models.BooleanField()
    started_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    scores = models.JSONField(default=list, help_text="Of its finished plays, for a quick recount.")
    permille = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Matchpoints, once the day is settled."
    )

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "day"], name="one_attempt"),
            models.UniqueConstraint(
                fields=["day", "level"], condition=models.Q(user=None), name="one_yardstick"
            ),
        ]
        indexes = [models.Index(fields=["day", "user", "permille"], name="entries_of_a_week")]

    def __str__(self) -> str:
        return f"Entry {self.pk}"


class Play(models.Model):
    """An entry's go at one deal."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="plays", db_index=False)
    deal = models.ForeignKey(DailyDeal, models.CASCADE, related_name="plays")
    history = models.CharField(max_length=120, blank=True, help_text="It holds hidden cards.")
    # These are written when it ends.
    finished_at = models.DateTimeField(null=True, blank=True)
    bid = models.CharField(max_length=10, blank=True, help_text="Empty if the turn never came.")
    contract = models.CharField(max_length=10, blank=True)
    score = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["entry", "deal"], name="one_play")]

    def __str__(self) -> str:
        return f"Play {self.pk}"

    def restore(self) -> Deal:
        return after_choices(self.deal.cards, filter(None, self.history.split(SEPARATOR)))


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def in_use(self) -> "PuzzleQuerySet":
        return self.filter(retired_at=None)

    def of_the_day(self, today: date) -> "Puzzle | None":
        """The lowest of a hash of day and id, so retiring or adding others does not change it."""
        prime, days = 1_000_003, today.toordinal()
        mixed = (models.F("pk") * pow(2, days, prime) + pow(5, days, prime)) % prime
        is_new = models.Q(added_on__gte=today)
        return self.in_use().alias(is_new=is_new).order_by("is_new", mixed).first()


class Puzzle(models.Model):
    deck = models.CharField(max_length=80, unique=True, help_text="A deal gives one at most.")
    theme = models.CharField(_("Theme"), max_length=8)
    content = models.JSONField(help_text="A Find. It holds the answer.")
    rating = models.SmallIntegerField(_("Rating"), db_index=True)
    tries = models.PositiveIntegerField(_("Tries"), default=0)
    added_on = models.DateField(default=timezone.localdate)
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
