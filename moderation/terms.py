"""The offences, what can be done about them, and the kinds of evidence."""

from django.db import models
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy


class Offence(models.TextChoices):
    COLLUSION = "collusion", _("Inflating points")
    QUITTING = "quitting", _("Quitting in mid-deal")
    STALLING = "stalling", _("Not making moves")
    SWEARING = "swearing", _("Swearing or abuse")
    DODGING = "dodging", _("Leaving during the bidding")
    OTHER = "other", _("Other unfair conduct")
    # No offence, but it waits in the same queue.
    APPEAL = "appeal", _("Appeal")
    # Nor is this. It marks a sanction that holds for a new account too.
    INHERITED = "inherited", _("Another account's sanction in the same browser")


CHARGES = [
    choice for choice in Offence.choices if choice[0] not in (Offence.APPEAL, Offence.INHERITED)
]
LADDER_OFFENCES = (Offence.QUITTING, Offence.STALLING)


class Measure(models.TextChoices):
    DISMISS = "dismiss", _("Case dismissed")
    WARN = "warn", pgettext_lazy("sanction", "Warning")
    REMOVE = "remove", _("Chat lines removed")
    RENAME = "rename", _("Nick replaced")
    MUTE = "mute", _("Chat ban")
    BAN = "ban", _("Ban from play")
    ANNUL = "annul", _("Annulment of the rating")
    BAN_AND_ANNUL = "ban_annul", _("Ban and annulment of the rating")
    UNDO = "undo", _("Decision undone")
    LIFT = "lift", _("Ban ended early")
    UPHOLD = "uphold", _("Appeal rejected")
    DISQUALIFY = "disqualify", _("Disqualified from a tournament")
    CALL_OFF = "call_off", _("Tournament called off")
    RENAME_CLUB = "club_name", _("Club renamed")
    HIDE_CLUB = "club_hide", _("Club hidden")
    CLOSE_CLUB = "club_close", _("Club closed")


BANS = frozenset({Measure.BAN, Measure.BAN_AND_ANNUL})
ANNULMENTS = frozenset({Measure.ANNUL, Measure.BAN_AND_ANNUL})
TIMED = BANS | {Measure.MUTE}
SANCTIONS = TIMED | ANNULMENTS | {Measure.WARN, Measure.REMOVE, Measure.RENAME}
ANSWERS = frozenset({Measure.UNDO, Measure.UPHOLD})
ENDINGS = frozenset({Measure.UNDO, Measure.LIFT})
OF_CLUBS = (Measure.RENAME_CLUB, Measure.HIDE_CLUB, Measure.CLOSE_CLUB)
UNDOABLE = SANCTIONS | {*OF_CLUBS, Measure.DISMISS}


class Source(models.TextChoices):
    AUTOMATIC = "automatic", _("Automatic")
    MODERATOR = "moderator", _("Moderator")
    OPERATOR = "operator", _("Operator")


class Clue(models.TextChoices):
    REPORT = "report", _("A player's report")
    QUIT = "quit", _("Quit the deal")
    STALL = "stall", _("Let the clock run out")
    LEFT_BIDDING = "left_bidding", _("Left after seeing the cards")
    SWEAR_WORD = "swear_word", _("Swore in the chat")
    TOOK_POINTS = "took_points", _("Keeps getting points from one player")
    GAVE_POINTS = "gave_points", _("Keeps giving points to one player")
    HOPELESS_BID = "hopeless_bid", _("A hopeless bid")
    RASH_BID = "rash_bid", _("A rash bid")
    EARLY_CONCESSION = "early_concession", _("An early concession")
    FED_TRICKS = "fed_tricks", _("Card points given away")
    THROWN = "thrown", _("Many card points given away")
    BAN_EVASION = "ban_evasion", _("A new account in a banned player's browser")
    KNEW_PARTNER = "knew_partner", _("Defends as if the partner's cards were known")
    KNEW_DEFENDER = "knew_defender", _("Declares as if a defender's cards were known")
    SHOWED_HAND = "showed_hand", _("The declarer plays as if this player's cards were known")
    SCOUTED_DEALS = (
        "scouted_deals",
        _("Far better at the daily deals than an earlier account in the same browser"),
    )


class Topic(models.TextChoices):
    """What a notice tells."""

    SANCTION = "sanction"
    ANSWER = "answer"
    REPORT_HELPED = "report_helped"
    REFUND = "refund"
    REFUND_UNDONE = "refund_undone"
