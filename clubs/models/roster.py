from django.db import models
from django.urls import reverse
from django.utils import timezone

from clubs.models.clubs import USER, Club
from tournaments.files.cells import DETAIL_LENGTH, NAME_LENGTH
from tournaments.files.people import Person
from tournaments.models import Entrant


class RosterEntry(models.Model):
    """Someone who plays at the club's real tables."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="roster")
    name = models.CharField(max_length=NAME_LENGTH)
    town = models.CharField(max_length=DETAIL_LENGTH, blank=True)
    team = models.CharField(max_length=DETAIL_LENGTH, blank=True)
    categories = models.JSONField(default=list, blank=True)
    is_former = models.BooleanField(default=False, help_text="Kept only for their results.")
    # A merged entry keeps its own appearances, so that undoing the merge only clears this.
    merged_into = models.ForeignKey("self", models.CASCADE, "+", null=True, blank=True)
    user = models.ForeignKey(
        USER, models.SET_NULL, "roster_entries", null=True, blank=True, help_text="Once agreed."
    )
    name_hidden = models.BooleanField(default=False)
    hiding_asked_at = models.DateTimeField(null=True, blank=True, db_index=True)

    class Meta:
        verbose_name_plural = "roster entries"
        constraints = [models.UniqueConstraint(fields=["club", "user"], name="one_entry_a_club")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:entry", args=[self.club.code, self.pk])

    @property
    def person(self) -> Person:
        return Person(self.name, self.town, self.team, tuple(self.categories))


class Appearance(models.Model):
    """Who an entrant of a club's real event is. The entrant holds a copy of the name."""

    entrant = models.OneToOneField(
        Entrant, models.CASCADE, primary_key=True, related_name="appearance"
    )
    entry = models.ForeignKey(RosterEntry, models.CASCADE, related_name="appearances")

    def __str__(self) -> str:
        return f"Entry {self.entry_id} as entrant {self.entrant_id}"


class Claim(models.Model):
    """A player says that an entry is theirs, and no organiser has answered yet."""

    entry = models.ForeignKey(RosterEntry, models.CASCADE, related_name="claims")
    user = models.ForeignKey(USER, models.CASCADE, related_name="claims")
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Claim of entry {self.entry_id}"
