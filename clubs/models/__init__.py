from clubs.models.clubs import Announcement, Club, Membership
from clubs.models.events import Evening, Event, Season, SignUp
from clubs.models.roster import Appearance, Claim, RosterEntry

__all__ = [
    "Announcement",
    "Appearance",
    "Claim",
    "Club",
    "Evening",
    "Event",
    "Membership",
    "RosterEntry",
    "Season",
    "SignUp",
]
