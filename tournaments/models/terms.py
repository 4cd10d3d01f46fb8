"""The terms of play that several models share."""

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from games import wording
from games.engine.rules import USUAL_MAZA_ZOLE, Rules, Stake
from games.flow.options import STAKES, Pace

RULES = {
    Rules.PM.value: _("Pules and mazā zole"),
    Rules.P.value: _("Pules, no mazā zole"),
    Rules.GM.value: _("Galds and mazā zole"),
    Rules.G.value: _("Galds, no mazā zole"),
    Rules.ZM.value: _("Šerpā zole"),
    Rules.R.value: _("Rondo"),
}


def between(low: int, high: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class HouseRules(models.Model):
    rules = models.CharField(_("Rules"), max_length=2, choices=RULES, default=Rules.PM.value)
    stakes = models.CharField(
        _("Mazā zole's stakes"),
        max_length=3,
        choices={name: wording.stake(stake) for name, stake in STAKES.items()},
        default=next(iter(STAKES)),
    )

    class Meta:
        abstract = True

    @property
    def maza_zole(self) -> Stake:
        """Rondo has its own, so its tables must not announce a choice that it ignores."""
        return USUAL_MAZA_ZOLE if self.rules == Rules.R else STAKES[self.stakes]


class Format(HouseRules):
    """All that a series hands on to its tournaments. The defaults are an evening's."""

    name = models.CharField(_("Tournament's name"), max_length=60)
    rounds = models.PositiveSmallIntegerField(_("Rounds"), default=3, validators=between(1, 20))
    deals = models.PositiveSmallIntegerField(
        _("Deals a round"), default=12, validators=between(1, 48)
    )
    minutes = models.PositiveSmallIntegerField(
        _("Minutes a round"), default=30, validators=between(5, 180)
    )
    pace = models.CharField(
        _("Time for a move"),
        max_length=8,
        choices={pace.value: label for pace, label in wording.PACES.items()},
        default=Pace.NORMAL.value,
    )
    rated = models.BooleanField(_("Counts for ratings"), default=True)
    members_only = models.BooleanField(_("For the club's members only"), default=False)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name
