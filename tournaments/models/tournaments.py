import secrets
from collections.abc import Mapping
from typing import Any, ClassVar, Literal

from django.conf import settings
from django.db import connection, models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from games.models import Table
from games.tables.join_codes import CODE_ALPHABET
from tournaments.files.cells import DETAIL_LENGTH, NAME_LENGTH
from tournaments.models.series import Series
from tournaments.models.sheets import Sheet
from tournaments.models.terms import Format
from tournaments.rules.seating import Leftover
from tournaments.rules.standings import TableResult

USER = settings.AUTH_USER_MODEL
# Too many to guess, as the link is all that guards a tournament that is not public.
CODE_LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


class Tournament(Format):
    """Change it, or its entrants, only through `locked` and `change`."""

    class Stage(models.TextChoices):
        PLANNED = "planned", pgettext_lazy("tournament", "Not yet begun")
        PLAYING = "playing", pgettext_lazy("tournament", "In play")
        BREAK = "break", pgettext_lazy("tournament", "Break")
        FINISHED = "finished", pgettext_lazy("tournament", "Finished")
        CALLED_OFF = "called_off", pgettext_lazy("tournament", "Called off")

    OPEN = (Stage.PLANNED, Stage.PLAYING, Stage.BREAK)

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    online = models.BooleanField(_("Online"))
    public = models.BooleanField(_("Listed for everyone"), default=False)
    organiser = models.ForeignKey(
        USER, models.SET_NULL, "organised", verbose_name=_("Organiser"), null=True, blank=True
    )
    series = models.ForeignKey(Series, models.SET_NULL, "tournaments", null=True, blank=True)
    starts_at = models.DateTimeField(_("Start, Riga time"), default=timezone.now)
    stage = models.CharField(
        _("Stage"), max_length=10, choices=Stage, default=Stage.PLANNED, db_index=True
    )
    round = models.PositiveSmallIntegerField(default=0, help_text="The last that has begun.")
    round_ends_at = models.DateTimeField(null=True, blank=True)
    due_at = models.DateTimeField(
        null=True, blank=True, db_index=True, help_text="When the director next acts."
    )
    # Why it was called off: too few came, or a moderator's reason. With neither, by its organiser.
    too_few = models.BooleanField(default=False)
    reason = models.TextField(blank=True)
    # The chat's room, from its first line until it is purged.
    room = models.OneToOneField(Table, models.SET_NULL, related_name="+", null=True, blank=True)
    version = models.PositiveIntegerField(default=0)
    # Around real tables.
    venue = models.CharField(_("Venue"), max_length=80, blank=True)
    helpers = models.ManyToManyField(User, related_name="helps_with", blank=True)
    leftover = models.CharField(
        _("If the players do not divide by four"),
        max_length=6,
        choices={
            Leftover.THREES.value: _("The last tables seat three"),
            Leftover.FIVES.value: _("The last tables seat five"),
        },
        default=Leftover.THREES.value,
    )
    teams_apart = models.BooleanField(_("Keep team-mates at different tables"), default=False)
    clock_left = models.DurationField(null=True, blank=True, help_text="While the clock is paused.")

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        constraints = [
            models.UniqueConstraint(
                fields=["series", "starts_at"], name="one_of_a_series_at_a_time"
            )
        ]

    def get_absolute_url(self) -> str:
        return reverse("tournaments:page", args=[self.code])

    def locked(self) -> "Tournament":
        """Its latest state, held until the transaction ends."""
        return Tournament.objects.select_for_update(no_key=True).get(pk=self.pk)

    def change(self, **fields: Any) -> None:
        """Of a locked one. The new version tells its pages that there is news."""
        for name, value in {**fields, "version": self.version + 1}.items():
            setattr(self, name, value)
        self.save(update_fields=[*fields, "version"])

    @property
    def is_open(self) -> bool:
        return self.stage in self.OPEN

    @property
    def takes_entries(self) -> bool:
        """Online, until half the rounds have begun."""
        return self.is_open and self.round < self.entry_closes_with

    @property
    def entry_closes_with(self) -> int:
        """The last round that a new entrant can be drawn in."""
        return (self.rounds + 1) // 2


class RoundTable(models.Model):
    """One table in one round. Its lists go by seat."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables")
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    players = models.JSONField(help_text="Entrants' ids, and null for a computer player.")
    points = models.JSONField(default=list, help_text="So far, until it is finished.")
    absent = models.JSONField(default=list, help_text="The seats that get no big points.")
    deals_played = models.PositiveSmallIntegerField(default=0)
    finished = models.BooleanField(default=False)
    # Online.
    game = models.OneToOneField(Table, models.SET_NULL, related_name="+", null=True, blank=True)
    opened = models.BooleanField(default=False)
    # At a real table.
    sheet = models.OneToOneField(
        Sheet, models.SET_NULL, related_name="table", null=True, blank=True
    )
    typed = models.BooleanField(
        default=False, help_text="The organiser's totals outrank the sheet."
    )
    zoles = models.JSONField(default=list, help_text="Won. Empty if there were none.")

    class Meta:
        ordering = ["round", "number"]
        constraints = [
            models.UniqueConstraint(fields=["tournament", "round", "number"], name="seated_once")
        ]

    def __str__(self) -> str:
        return f"Table {self.number} of round {self.round}"

    @property
    def result(self) -> TableResult[int]:
        return TableResult(self.round, self.players, self.points, self.absent, self.zoles)

    @property
    def present(self) -> list[int]:
        """The seats of those who came. A real table's sheet has a column for each."""
        return [seat for seat in range(len(self.players)) if seat not in self.absent]


class EntrantManager(models.Manager["Entrant"]):
    def set_each(
        self, column: Literal["table_id", "place"], values: Mapping[int, int | None]
    ) -> None:
        """By entrant. `bulk_update` would take a tenth of a second for 400, while tables wait."""
        with connection.cursor() as cursor:
            statement = f"UPDATE {self.model._meta.db_table} SET {column} = %s WHERE id = %s"
            cursor.executemany(statement, [(value, pk) for pk, value in values.items()])


class Entrant(models.Model):
    """An account online, or a name at real tables. One who has had a seat is never deleted."""

    class Status(models.TextChoices):
        PLAYING = "playing", pgettext_lazy("entrant", "playing")
        # Was away when a round ended, or never came, and is not seated until they are back.
        ABSENT = "absent", pgettext_lazy("entrant", "away")
        WITHDRAWN = "withdrawn", pgettext_lazy("entrant", "withdrawn")
        DISQUALIFIED = "disqualified", pgettext_lazy("entrant", "disqualified")

    class Call(models.TextChoices):
        """Where their browser has yet to be taken."""

        # Their seat is kept while they finish a deal at another table.
        HELD = "held"
        TO_TABLE = "to_table"
        TO_BREAK = "to_break"

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(USER, models.CASCADE, "entries", null=True, blank=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    town = models.CharField(max_length=DETAIL_LENGTH, blank=True)
    team = models.CharField(max_length=DETAIL_LENGTH, blank=True)
    categories = models.JSONField(default=list, blank=True)
    name_hidden = models.BooleanField(default=False, help_text="From all but the desk.")
    status = models.CharField(max_length=12, choices=Status, default=Status.PLAYING)
    entered_at = models.DateTimeField(default=timezone.now)
    table = models.ForeignKey(
        RoundTable, models.SET_NULL, "entrants", null=True, blank=True, help_text="Their latest."
    )
    call = models.CharField(max_length=8, choices=Call, blank=True)
    call_at = models.DateTimeField(null=True, blank=True, db_index=True)
    place = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Final, online.")

    objects: ClassVar[EntrantManager] = EntrantManager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="entered_once")]

    def __str__(self) -> str:
        return self.user.username if self.user else self.name


class Change(models.Model):
    """Who set a real table's result, and what it was before."""

    table = models.ForeignKey(RoundTable, models.CASCADE, related_name="changes")
    at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(
        USER, models.SET_NULL, "+", null=True, blank=True, help_text="Empty for the table's link."
    )
    players = models.JSONField(default=list, help_text="Who sat there at the time.")
    before = models.JSONField(help_text="Points by seat, or empty for no result.")
    after = models.JSONField()

    def __str__(self) -> str:
        return f"{self.before} to {self.after}"


class DeskAct(models.Model):
    """Who did what at the desk, other than setting a result."""

    class Kind(models.TextChoices):
        DRAW = "draw", _("Seats drawn")
        TAKE_BACK = "take_back", _("Round taken back")
        FINISH = "finish", _("Tournament finished")
        TERMS = "terms", _("Terms corrected")
        SWAP = "swap", _("Changed seats")
        MOVE = "move", _("Moved to another table")
        NO_SHOW = "no_show", _("Did not come")
        CAME = "came", _("Came after all")
        WITHDRAW = "withdraw", _("Withdrawn")
        DISQUALIFY = "disqualify", _("Disqualified")
        BRING_BACK = "bring_back", _("Brought back")
        CORRECT = "correct", _("Entrant corrected")

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="acts")
    at = models.DateTimeField(default=timezone.now)
    by = models.ForeignKey(USER, models.SET_NULL, "+", null=True, blank=True)
    kind = models.CharField(max_length=12, choices=Kind)
    round = models.PositiveSmallIntegerField(default=0, help_text="0 if it concerns none.")
    players = models.JSONField(default=list, help_text="The ids of the entrants concerned.")

    def __str__(self) -> str:
        return self.kind
