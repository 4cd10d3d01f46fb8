from django.utils.translation import gettext_lazy as _

from training.puzzles.finder import Theme

TASK = _("What is best here? You cannot see the other hands, so choose what usually scores most.")

THEMES = {
    Theme.BID: _("Pick up or pass"),
    Theme.BURY: _("What to bury"),
    Theme.LEAD: _("What to lead"),
    Theme.DECLARE: _("How to play as declarer"),
    Theme.DEFEND: _("How to defend"),
    Theme.FINISH: _("The last tricks"),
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
