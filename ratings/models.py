"""Ratings and their changes are in thousandths."""

from django.conf import settings
from django.db import models
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import wording
from games.engine.seats import TableSeat
from games.flow.places import has_places, places
from games.flow.state import Unrated
from games.models import Session
from ratings.append_only import AppendOnlyModel, AppendOnlyQuerySet
from ratings.formula import START
from ratings.periods import Period

QUALIFYING_DEALS = 100


class Rating(models.Model):
    """The ledger's running total. An account without a row stands at the start."""

    user = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="rating"
    )
    value = models.IntegerField(default=START, db_index=True)
    deals = models.PositiveIntegerField(default=0, help_text="Rated, since the last annulment.")
    played_at = models.DateTimeField(null=True, blank=True, help_text="The last rated session.")
    was_annulled = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.user_id}: {self.value}"

    @property
    def annulled(self) -> bool:
        """The mark stays until the player has qualified anew."""
        return self.was_annulled and self.deals < QUALIFYING_DEALS


class Result(models.Model):
    """One account's part in one session, from the session's start."""

    session = models.ForeignKey(Session, models.CASCADE, related_name="results", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="results", db_index=False
    )
    seat = models.PositiveSmallIntegerField()
    # These three are fixed at the start.
    starting_rating = models.IntegerField()
    unrated = models.CharField(max_length=8, blank=True, help_text="Why, if it is.")
    solo = models.BooleanField(help_text="Both opponents are computer players.")
    # These two follow the play.
    points = models.IntegerField(default=0)
    deals = models.PositiveIntegerField(default=0, help_text="Passed ones not counted.")
    # The rest is written at the settlement.
    ended_at = models.DateTimeField(null=True, blank=True)
    departure = models.CharField(max_length=10, blank=True)
    rating_before = models.IntegerField(
        default=START, help_text="The starting rating, unless something else changed it meanwhile."
    )
    expected = models.IntegerField(default=0)
    change = models.IntegerField(default=0, help_text="By the formula, before any forfeit.")
    forfeited = models.IntegerField(default=0)
    refunded = models.IntegerField(default=0, help_text="By an annulment made during the session.")
    epoch = models.BigIntegerField(default=0, help_text="The id of the player's last annulment.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "seat"], name="one_result")]
        # Wide, so that a profile's sums read the indexes alone.
        indexes = [
            models.Index(
                fields=["user", "-ended_at", "session", "deals", "points", "solo", "departure"],
                name="results_by_player",
            ),
            models.Index(fields=["session", "user"], name="results_by_session"),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in session {self.session_id}"

    @property
    def is_rated(self) -> bool:
        return not self.unrated and self.deals > 0

    @property
    def why_unrated(self) -> object:
        return self.unrated and wording.UNRATED[Unrated(self.unrated)]

    @property
    def place(self) -> int | None:
        """In a match that has places. Prefetch the session's participants."""
        session = self.session
        if session.planned_deals is None and not session.completed:
            return None
        players = session.participants.all()
        departures = [each.departure for each in players]
        if not has_places(session.planned_deals, session.completed, departures):
            return None
        ranked = places([each.points for each in players], departures)
        return ranked[TableSeat(self.seat)]

    @property
    def kept(self) -> int:
        return self.change - self.forfeited

    @property
    def rating_after(self) -> int:
        return self.rating_before + self.kept + self.refunded


class Annulment(models.Model):
    """A moderator's decision. Only `ratings.ledger.annulment` writes here."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="annulments")
    at = models.DateTimeField(default=timezone.now)
    refund = models.BooleanField(help_text="For cheating, so opponents get their losses back.")
    accomplices = models.JSONField(default=list, help_text="The ids of those who get no refund.")
    interrupted = models.ManyToManyField(
        Result, related_name="annulments", help_text="Then in progress. Their gains are void."
    )
    undone_at = models.DateTimeField(null=True, blank=True)
    pending = models.BooleanField(default=False, help_text="It, or its undoing, has steps left.")

    def __str__(self) -> str:
        return f"Annulment {self.pk}"

    def refunds(self) -> list[tuple[int, int]]:
        """What it paid, as (user id, thousandths)."""
        paid = self.entries.filter(cause=Cause.REFUND).values_list("user")
        return list(paid.annotate(total=Sum("amount")).order_by("user"))


class Claim(models.Model):
    """A loss to a cheat that an annulment covers. Of several for one loss, the first pays."""

    annulment = models.ForeignKey(Annulment, models.PROTECT, related_name="claims")
    loss = models.ForeignKey(Result, models.PROTECT, related_name="claims")
    amount = models.PositiveIntegerField()
    epoch = models.BigIntegerField(default=0, help_text="The id of the loser's last annulment.")
    withdrawn = models.BooleanField(
        default=False, help_text="The annulment was undone, or the loser proved to be no victim."
    )

    def __str__(self) -> str:
        return f"Claim {self.pk}"


class Cause(models.TextChoices):
    SESSION = "session", _("Session played")
    FORFEIT = "forfeit", _("Gain forfeited for quitting")
    VOID = "void", _("Gain voided by an annulment")
    PARDON = "pardon", _("Gain returned, as the ban was undone")
    ANNULMENT = "annulment", _("Rating annulled")
    REFUND = "refund", _("Refund of a loss to a cheat")
    WITHDRAWAL = "withdrawal", _("Refund taken back from an accomplice")
    UNDO = "undo", _("An annulment was undone")
    CORRECTION = "correction", _("Correction by recalculation")


class Entry(AppendOnlyModel):
    """A line of the ledger. A rating is the start plus its owner's entries."""

    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, related_name="ledger", db_index=False
    )
    at = models.DateTimeField(default=timezone.now)
    cause = models.CharField(max_length=10, choices=Cause)
    amount = models.IntegerField()
    balance = models.IntegerField(help_text="The rating after this entry.")
    session = models.ForeignKey(Session, models.PROTECT, null=True, blank=True, related_name="+")
    annulment = models.ForeignKey(
        Annulment, models.PROTECT, null=True, blank=True, related_name="entries"
    )

    objects = AppendOnlyQuerySet["Entry"].as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session", "user"], condition=models.Q(cause="session"), name="settled_once"
            )
        ]
        indexes = [
            models.Index(fields=["user", "id", "cause", "balance"], name="entries_by_player")
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} for {self.user_id}: {self.cause}"


class PeriodScore(models.Model):
    """A running total of rated sessions, which count on the day that they end."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    period = models.CharField(max_length=5, choices=Period)
    first_day = models.DateField()
    points = models.IntegerField(default=0)
    deals = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "period", "first_day"], name="one_score")
        ]
        indexes = [models.Index(fields=["period", "first_day", "-points"], name="period_board")]

    def __str__(self) -> str:
        return f"{self.user_id} in the {self.period} of {self.first_day}"


class DealRole(models.TextChoices):
    LIELAIS = "lielais", _("Lielais")
    ZOLE = "zole", _("Zole")
    MAZA_ZOLE = "maza_zole", _("Mazā zole")
    GALDS = "galds", _("Galds")
    RONDO = "rondo", _("Rondo")
    DEFENDER = "defender", _("As a defender")
    DEALER = "dealer", _("Sitting out")


class RoleRecord(models.Model):
    """A running total of the deals that a player has had in one role."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    solo = models.BooleanField()
    role = models.CharField(max_length=10, choices=DealRole)
    deals = models.PositiveIntegerField(default=0)
    won = models.PositiveIntegerField(default=0)
    points = models.IntegerField(default=0)
    jani_won = models.PositiveIntegerField(default=0)
    jani_lost = models.PositiveIntegerField(default=0)
    bezstikis_won = models.PositiveIntegerField(default=0)
    bezstikis_lost = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "solo", "role"], name="one_record")]

    def __str__(self) -> str:
        return f"{self.user_id} as {self.role}"
