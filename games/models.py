from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext

from games.engine import RecordedDeal, Rules
from games.engine.record.writing import restore_deal
from games.engine.rules import USUAL_MAZA_ZOLE, Stake
from games.flow.options import PublicOptions
from games.flow.seating import COMPUTER_NAMES


class Table(models.Model):
    """Only `games.tables` writes here. The other columns copy what queries need from `state`."""

    code = models.CharField(max_length=8, unique=True)
    state = models.TextField(help_text="A TableState as JSON. It holds hidden cards.")
    state_format = models.PositiveSmallIntegerField(default=1)
    version = models.PositiveIntegerField(default=0)
    stage = models.CharField(max_length=8, db_index=True)
    private = models.BooleanField()
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    created_at = models.DateTimeField(default=timezone.now)
    set_aside_at = models.DateTimeField(null=True, blank=True)
    unreadable_state = models.TextField(blank=True, help_text="If set aside.")

    class Meta:
        indexes = [
            models.Index(
                fields=["set_aside_at"],
                condition=models.Q(set_aside_at__isnull=False),
                name="tables_set_aside",
            )
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("games:table", args=[self.code])


class Seat(models.Model):
    """Where an account sits now. Its primary key is what allows one seat at most."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, primary_key=True)
    table = models.ForeignKey(Table, models.CASCADE, related_name="seats")
    # Absence is counted from here at the earliest: the sitting down, or the end of an outage.
    expected_at = models.DateTimeField(default=timezone.now)
    cut_off_until = models.DateTimeField(
        null=True, blank=True, help_text="Their process stopped, and the clock waits for them."
    )

    def __str__(self) -> str:
        return f"{self.user_id} at {self.table_id}"


class Session(models.Model):
    """The deals that the same players play, until one of them leaves or their match ends."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="sessions")
    rules = models.CharField(max_length=2)
    private = models.BooleanField()
    seats = models.PositiveSmallIntegerField(default=3)
    maza_zole_win = models.PositiveSmallIntegerField(default=USUAL_MAZA_ZOLE.win)
    maza_zole_loss = models.PositiveSmallIntegerField(default=USUAL_MAZA_ZOLE.loss)
    planned_deals = models.PositiveIntegerField(null=True, blank=True, help_text="Of a match.")
    completed = models.BooleanField(default=False, help_text="A match played to its end.")
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    played_deals = models.PositiveIntegerField(default=0, help_text="Passed ones not counted.")

    def __str__(self) -> str:
        return f"Session {self.pk}"

    @property
    def maza_zole(self) -> Stake:
        return Stake(self.maza_zole_win, self.maza_zole_loss)

    @property
    def options(self) -> PublicOptions:
        return PublicOptions(
            Rules(self.rules),
            private=self.private,
            seats=self.seats,
            maza_zole=self.maza_zole,
            deals=self.planned_deals,
        )


class Participant(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="participants")
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.PROTECT,
        null=True,
        blank=True,
        related_name="participations",
    )
    computer = models.CharField(max_length=8, blank=True, help_text="A computer player's level.")
    # Both are written when the session ends. The points include leftover pules.
    points = models.IntegerField(default=0)
    departure = models.CharField(max_length=10, blank=True)

    class Meta:
        ordering = ["session_id", "seat"]
        constraints = [models.UniqueConstraint(fields=["session", "seat"], name="one_per_seat")]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.username if self.user else COMPUTER_NAMES[self.seat]


class DealRecord(models.Model):
    """A deal, from the moment it is dealt. Show its cards only through `games.access`.

    One that is unfinished when its session has ended was voided.
    """

    session = models.ForeignKey(Session, models.CASCADE, related_name="deals")
    number = models.PositiveIntegerField()
    record = models.JSONField(help_text="In the game record's format. Complete once finished.")
    sitting_out = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The dealer's seat, at a table of four."
    )
    dealt_at = models.DateTimeField(default=timezone.now)
    finished_at = models.DateTimeField(null=True, blank=True)
    contract = models.CharField(max_length=10, blank=True)
    declarer = models.PositiveSmallIntegerField(null=True, blank=True)
    won = models.BooleanField(default=False)
    margin = models.CharField(max_length=10, blank=True)
    scores = models.JSONField(default=list, help_text="By seat, with pule payments.")

    class Meta:
        ordering = ["session_id", "number"]
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="one_per_number")]

    def __str__(self) -> str:
        return gettext("Deal %(number)s") % {"number": self.number}

    def restore(self) -> RecordedDeal:
        return restore_deal(Rules(self.session.rules), self.session.maza_zole, self.record)


class Replay(models.Model):
    """A table that was opened to play a past deal again, as its first."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="replay")
    original = models.ForeignKey(DealRecord, models.CASCADE, related_name="replays")

    def __str__(self) -> str:
        return f"Deal {self.original_id} again"


class LoggedMove(models.Model):
    # The constraint's index serves look-ups by deal.
    deal = models.ForeignKey(DealRecord, models.CASCADE, related_name="moves", db_index=False)
    number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    move = models.CharField(max_length=16)
    mover = models.CharField(max_length=8)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["deal_id", "number"]
        constraints = [models.UniqueConstraint(fields=["deal", "number"], name="one_move_once")]

    def __str__(self) -> str:
        return f"Move {self.number} of deal {self.deal_id}"


class Incident(models.Model):
    """A missed move, a quit, or leaving during the bidding, at a table with other people."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="incidents")
    deal = models.ForeignKey(DealRecord, models.CASCADE, related_name="incidents")
    lapse = models.CharField(max_length=12)
    at = models.DateTimeField(default=timezone.now)
    moves_made = models.PositiveSmallIntegerField()
    # In finished tricks, so that a moderator learns nothing hidden from them.
    own_card_points = models.PositiveSmallIntegerField(help_text="Taken by the player's side.")
    other_card_points = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.lapse} in deal {self.deal_id}"


class ChatLine(models.Model):
    """A person's words or one of the game's events. The lobby's lines have no table."""

    table = models.ForeignKey(Table, models.CASCADE, null=True, blank=True, related_name="chat")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="chat_lines"
    )
    at = models.DateTimeField(default=timezone.now, db_index=True)
    typed = models.TextField(blank=True, help_text="For moderators.")
    shown = models.TextField(blank=True, help_text="With swearing masked.")
    removed_by = models.BigIntegerField(
        null=True, blank=True, help_text="The id of the moderators' decision that took it off show."
    )
    # An event is stored as facts, so that everyone reads it in their own language.
    news = models.CharField(max_length=16, blank=True)
    computer_name = models.CharField(max_length=20, blank=True)
    points = models.IntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return self.news or self.shown
