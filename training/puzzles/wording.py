from django.utils.translation import gettext_lazy as _

from training.puzzles.finder import Theme

TASK = _("Find the choice that brings the most game points on average, going by what you can know.")

THEMES = {
    Theme.BID: _("Take or pass"),
    Theme.BURY: _("What to bury"),
    Theme.LEAD: _("What to lead"),
    Theme.DECLARE: _("Playing as declarer"),
    Theme.DEFEND: _("How to defend"),
    Theme.FINISH: _("How to finish"),
    Theme.DUCK: _("Galds and mazā zole"),
}

# A picture for each.
THEME_CARDS = {
    Theme.BID: "back",
    Theme.BURY: "TS",
    Theme.LEAD: "AC",
    Theme.DECLARE: "QC",
    Theme.DEFEND: "JH",
    Theme.FINISH: "AD",
    Theme.DUCK: "7D",
}
