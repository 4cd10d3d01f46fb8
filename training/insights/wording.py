from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from training.insights.habits import Habit
from training.insights.weighing import Part
from training.puzzles.finder import Theme

PARTS = {
    Part.BIDDING: pgettext_lazy("points lost", "Bidding"),
    Part.BURYING: pgettext_lazy("points lost", "Burying"),
    Part.DECLARING: pgettext_lazy("points lost", "Playing alone"),
    Part.DEFENDING: pgettext_lazy("points lost", "Defending"),
    Part.DUCKING: pgettext_lazy("points lost", "Galds and rondo"),
}


class Remedy(NamedTuple):
    name: object
    advice: object
    theme: Theme


HABITS = {
    Habit.BIDS_TOO_SELDOM: Remedy(
        _("You pass with hands that are worth playing."),
        _("Count your aces as well as your trumps, and remember that the talon often helps."),
        Theme.BID,
    ),
    Habit.BIDS_TOO_BOLDLY: Remedy(
        _("You bid more than your hand can carry."),
        _("A loss costs more than a win brings, so an even chance is not enough."),
        Theme.BID,
    ),
    Habit.MISSES_ZOLES: Remedy(
        _("You pick up when a zole or a mazā zole would bring more."),
        _("Before you take the talon, ask yourself whether you need it."),
        Theme.BID,
    ),
    Habit.BURIES_POORLY: Remedy(
        _("Your burials cost you points."),
        _("Bury card points that you could lose, and try to be left without a plain suit."),
        Theme.BURY,
    ),
    Habit.LEADS_AS_DECLARER: Remedy(
        _("When you play alone, your leads cost you points."),
        _("Count the trumps that are still out before each lead."),
        Theme.LEAD,
    ),
    Habit.LEADS_AS_DEFENDER: Remedy(
        _("When you defend, your leads cost you points."),
        _("Think who plays last to the trick, and who has none of the suit."),
        Theme.LEAD,
    ),
    Habit.KEEPS_POINTS: Remedy(
        _("You give your partner too few points."),
        _("When the trick is likely to be your side's, put an ace or a ten on it."),
        Theme.DEFEND,
    ),
    Habit.GIVES_POINTS_AWAY: Remedy(
        _("You put aces and tens on the other side's tricks."),
        _("Before you play one, look at who is likely to take the trick."),
        Theme.DEFEND,
    ),
    Habit.SPENDS_TRUMPS: Remedy(
        _("You spend strong trumps where a weaker card would do."),
        _("Keep them for tricks that hold many card points."),
        Theme.DECLARE,
    ),
    Habit.LETS_TRICKS_GO: Remedy(
        _("You let tricks go that are worth taking."),
        _("A trick also brings the lead, and a trump kept too long may take nothing."),
        Theme.FINISH,
    ),
    Habit.DUCKS_POORLY: Remedy(
        _("You lose points in galds, rondo and mazā zole."),
        _("Be rid of high cards while it is safe, and keep low ones for getting away."),
        Theme.DUCK,
    ),
}
