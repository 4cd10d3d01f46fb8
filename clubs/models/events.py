from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from clubs.models.clubs import Club
from tournaments.files.cells import DETAIL_LENGTH, MOST_ENTRANTS, NAME_LENGTH
from tournaments.models import Series, Tournament
from tournaments.models.terms import between
from tournaments.rules.seasons import Counting, Way

MOST_STAGES = 100


class Season(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    name = models.CharField(_("Season's name"), max_length=48)
    way = models.CharField(
        _("What a stage is worth"),
        max_length=12,
        choices={
            Way.BIG_POINTS.value: _("Its big points. The highest sum wins"),
            Way.PLACE.value: _("The place in it. The lowest sum wins"),
            Way.PLACE_POINTS.value: _("Points for the place. The highest sum wins"),
        },
        default=Way.BIG_POINTS.value,
    )
    best = models.PositiveSmallIntegerField(
        _("How many of a player's best stages count"),
        null=True,
        blank=True,
        validators=between(1, MOST_STAGES),
        help_text=_("Leave it empty if all of them count."),
    )
    place_points = models.JSONField(default=list, blank=True)
    finished = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("clubs:season", args=[self.club.code, self.pk])

    @property
    def counting(self) -> Counting:
        return Counting(Way(self.way), self.best, tuple(self.place_points))


class Event(models.Model):
    """A tournament that a club holds. It has no organiser of its own."""

    tournament = models.OneToOneField(
        Tournament, models.CASCADE, primary_key=True, related_name="event"
    )
    club = models.ForeignKey(Club, models.CASCADE, related_name="events")
    season = models.ForeignKey(Season, models.SET_NULL, "stages", null=True, blank=True)
    town = models.CharField(max_length=DETAIL_LENGTH, blank=True, help_text="Empty online.")
    takes_sign_ups = models.BooleanField(default=True)
    places = models.PositiveSmallIntegerField(null=True, blank=True, help_text="For signing up.")
    tell_from = models.DateTimeField(default=timezone.now)
    told = models.CharField(max_length=60, blank=True, help_text="The last notification's key.")

    def __str__(self) -> str:
        return self.tournament.name

    @property
    def room(self) -> int:
        return self.places or MOST_ENTRANTS


class Evening(models.Model):
    """A club's repeating online tournament."""

    club = models.OneToOneField(Club, models.CASCADE, primary_key=True, related_name="evening")
    series = models.OneToOneField(Series, models.CASCADE, related_name="evening")

    def __str__(self) -> str:
        return self.series.name


class SignUp(models.Model):
    """Someone means to come. Only the desk reads it, and confirming it puts them on the list."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="sign_ups")
    name = models.CharField(max_length=NAME_LENGTH)
    town = models.CharField(max_length=DETAIL_LENGTH, blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
