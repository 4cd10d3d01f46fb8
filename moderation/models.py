"""Only a guest's account is ever deleted, and their rows here go with it."""

from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import FOREVER
from games.models import DealRecord
from moderation.terms import (
    ANSWERS,
    ENDINGS,
    SANCTIONS,
    UNDOABLE,
    Clue,
    Measure,
    Offence,
    Source,
    Topic,
)
from ratings.append_only import AppendOnlyModel, AppendOnlyQuerySet
from ratings.models import Annulment
from tournaments.models import Tournament

USER = settings.AUTH_USER_MODEL
TEXT_LENGTH = 1000


class Case(models.Model):
    """Everything against one player for one reason, until somebody decides."""

    subject = models.ForeignKey(USER, models.CASCADE, "cases", verbose_name=_("Player"))
    offence = models.CharField(_("Offence"), max_length=10, choices=Offence)
    severity = models.PositiveSmallIntegerField(_("Severity"), default=0)
    proposes_annulment = models.BooleanField(default=False)
    opened_at = models.DateTimeField(_("Opened"), default=timezone.now)
    closed_at = models.DateTimeField(_("Closed"), null=True, blank=True)

    class Meta:
        verbose_name = pgettext_lazy("moderation", "case")
        verbose_name_plural = pgettext_lazy("moderation", "cases")
        default_permissions = ["view"]
        permissions = [("decide_case", "Can decide cases and undo decisions")]
        constraints = [
            models.UniqueConstraint(
                fields=["subject", "offence"], condition=models.Q(closed_at=None), name="one_open"
            )
        ]

    def __str__(self) -> str:
        return f"{self.subject}: {self.get_offence_display()}"

    def get_absolute_url(self) -> str:
        return reverse("admin:moderation_case_change", args=[self.pk])


class Evidence(models.Model):
    case = models.ForeignKey(Case, models.CASCADE, related_name="evidence")
    clue = models.CharField(max_length=16, choices=Clue)
    at = models.DateTimeField(default=timezone.now)
    deal = models.ForeignKey(DealRecord, models.SET_NULL, "+", null=True, blank=True)
    accomplice = models.ForeignKey(USER, models.SET_NULL, "+", null=True, blank=True)
    facts = models.JSONField(default=dict, blank=True)
    # These three are a report's.
    reporter = models.ForeignKey(USER, models.SET_NULL, "reports", null=True, blank=True)
    text = models.TextField(blank=True)
    answered = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.get_clue_display()


class Quote(models.Model):
    """A copy of a chat line, as the chat itself is purged."""

    case = models.ForeignKey(Case, models.CASCADE, related_name="quotes")
    line = models.BigIntegerField(help_text="The original's id.")
    room = models.BigIntegerField(help_text="The table's id, or 0 for the lobby.")
    author = models.ForeignKey(USER, models.CASCADE, related_name="+")
    at = models.DateTimeField()
    typed = models.TextField()
    was_masked = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["case", "line"], name="quoted_once")]

    def __str__(self) -> str:
        return self.typed


class Strike(models.Model):
    """A deal that a player quit or stalled."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="strikes")
    deal = models.ForeignKey(DealRecord, models.CASCADE, related_name="+")
    offence = models.CharField(max_length=10, choices=Offence)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "deal"], name="one_strike_a_deal")]

    def __str__(self) -> str:
        return f"{self.offence} in deal {self.deal_id}"


class ActionQuerySet(AppendOnlyQuerySet["Action"]):
    def standing(self) -> Self:
        return self.exclude(sequels__measure=Measure.UNDO)

    def in_force(self) -> Self:
        return self.filter(until__gt=timezone.now()).exclude(sequels__measure__in=ENDINGS)

    def appealed(self) -> Self:
        """Those whose appeal awaits an answer."""
        return self.filter(appeal__isnull=False).exclude(sequels__measure__in=ANSWERS)

    def sanctions(self) -> Self:
        return self.filter(measure__in=SANCTIONS)


class Action(AppendOnlyModel):
    """A line of the log. Only `actions` and `rulings`, in `moderation.casework`, write here."""

    at = models.DateTimeField(_("Time"), default=timezone.now)
    subject = models.ForeignKey(USER, models.CASCADE, "actions", verbose_name=_("Player"))
    measure = models.CharField(_("Decision"), max_length=10, choices=Measure)
    offence = models.CharField(_("Offence"), max_length=10, choices=Offence)
    reason = models.TextField(_("Reason"), blank=True, help_text="Empty if automatic.")
    until = models.DateTimeField(null=True, blank=True)
    source = models.CharField(_("Decided by"), max_length=10, choices=Source)
    moderator = models.ForeignKey(USER, models.PROTECT, "+", null=True, blank=True)
    case = models.ForeignKey(Case, models.RESTRICT, "actions", null=True, blank=True)
    annulment = models.OneToOneField(Annulment, models.PROTECT, null=True, blank=True)
    tournament = models.ForeignKey(Tournament, models.PROTECT, "+", null=True, blank=True)
    # What an undoing, a lifting or a rejected appeal is about.
    target = models.ForeignKey("self", models.RESTRICT, "sequels", null=True, blank=True)
    # The sanction that was running in the browser where the subject's account was made.
    origin = models.ForeignKey("self", models.SET_NULL, "heirs", null=True, blank=True)

    objects = ActionQuerySet.as_manager()

    class Meta:
        verbose_name = _("log entry")
        verbose_name_plural = pgettext_lazy("moderation", "log")
        default_permissions = ["view"]
        constraints = [models.UniqueConstraint(fields=["target", "measure"], name="one_sequel")]

    def __str__(self) -> str:
        return f"{self.subject}: {self.get_measure_display()}"

    @property
    def is_permanent(self) -> bool:
        return self.until == FOREVER

    @property
    def has_time_left(self) -> bool:
        return self.until is not None and self.until > timezone.now()

    @property
    def is_in_force(self) -> bool:
        return self.has_time_left and not self._followed_by & ENDINGS

    @property
    def is_undone(self) -> bool:
        return Measure.UNDO in self._followed_by

    @property
    def can_be_undone(self) -> bool:
        return self.measure in UNDOABLE and not self.is_undone

    @property
    def awaits_answer(self) -> bool:
        return hasattr(self, "appeal") and not self._followed_by & ANSWERS

    @property
    def _followed_by(self) -> set[str]:
        return {sequel.measure for sequel in self.sequels.all()}


class ClubRuling(models.Model):
    """Which club a line of the log is about."""

    action = models.OneToOneField(
        Action, models.CASCADE, primary_key=True, related_name="club_ruling"
    )
    club = models.ForeignKey("clubs.Club", models.CASCADE, related_name="+")
    name = models.CharField(max_length=60, help_text="The club's, after the ruling.")

    def __str__(self) -> str:
        return self.name


class Appeal(models.Model):
    action = models.OneToOneField(Action, models.CASCADE, primary_key=True, related_name="appeal")
    case = models.ForeignKey(Case, models.CASCADE, related_name="appeals")
    at = models.DateTimeField(default=timezone.now)
    text = models.TextField()

    def __str__(self) -> str:
        return f"Appeal against action {self.pk}"


class Notice(models.Model):
    """Something to tell a player. It is deleted once they have read it."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="notices")
    topic = models.CharField(max_length=14, choices=Topic)
    action = models.ForeignKey(Action, models.CASCADE, related_name="notices")
    amount = models.IntegerField(default=0, help_text="Of a refund, in thousandths.")

    def __str__(self) -> str:
        return f"{self.topic} for {self.user_id}"

    @property
    def is_pinned(self) -> bool:
        return self.topic == Topic.SANCTION and self.action.has_time_left


class Trace(models.Model):
    """An account was used from this browser or network, known only by a keyed hash."""

    user = models.ForeignKey(USER, models.CASCADE, related_name="traces")
    kind = models.CharField(max_length=8)
    digest = models.CharField(max_length=64, db_index=True)
    seen_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "digest"], name="one_trace")]

    def __str__(self) -> str:
        return f"A {self.kind} of {self.user_id}"


class Examination(models.Model):
    """A deal whose choices the solver is to judge, or has judged."""

    deal = models.OneToOneField(DealRecord, models.CASCADE, primary_key=True, related_name="+")
    claimed_at = models.DateTimeField(null=True, blank=True)
    judged_at = models.DateTimeField(null=True, blank=True, db_index=True)
    choices = models.JSONField(default=list, help_text="Each as a `sharing.choices.Choice`.")

    def __str__(self) -> str:
        return f"Examination of deal {self.pk}"


class Sweep(models.Model):
    """A row through which server processes agree on who runs one detector next."""

    claimed_at = models.DateTimeField()
    done_until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Swept until {self.done_until}"
