"""Makes a club what the rulings that still stand say, whatever order others were undone in."""

from django.db.models import QuerySet

from clubs import members, running
from clubs.models import Club
from moderation.models import Action, ClubRuling
from moderation.terms import Measure


def standing(club: Club) -> QuerySet[ClubRuling]:
    rulings = ClubRuling.objects.filter(club=club, action__in=Action.objects.standing())
    return rulings.select_related("action").order_by("pk")


def enforce(entry: Action) -> None:
    """After a ruling, or its undoing, is in the log."""
    club = (entry.target or entry).club_ruling.club.locked()
    latest = {ruling.action.measure: ruling for ruling in standing(club)}
    own_name, renaming = club.own_name or club.name, latest.get(Measure.RENAME_CLUB)
    club.change(
        name=renaming.name if renaming else own_name,
        own_name=own_name if renaming else "",
        hidden=Measure.HIDE_CLUB in latest,
        closed=Measure.CLOSE_CLUB in latest,
    )
    running.follow_listing(club)
    # Without the reason, as a push may be read on a locked screen.
    members.tell_organisers(club, "club_ruling", entry.pk, "clubs:page")
