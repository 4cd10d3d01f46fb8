"""A person's say over their name: tying it to their nick, and taking it off public pages.

Each change raises RefusedError, and then nothing has changed.
"""

from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from clubs.members import tell_organisers
from clubs.models import Appearance, Claim, Club, RosterEntry
from clubs.roster import entries
from clubs.roster.entries import Roster
from notifications.sending import notify, withdraw
from tournaments.files.people import labels
from tournaments.refusals import RefusedError
from tournaments.scores import in_public

CLAIMS = Limit("club-claims", count=5, seconds=24 * 3600)
REQUESTS_TO_HIDE = Limit("club-requests-to-hide", count=3, seconds=24 * 3600)
OWN_CHANGES = Limit("club-own-name", count=10, seconds=24 * 3600)
# So that a club with no organiser left cannot keep a name on show.
HIDDEN_UNANSWERED_AFTER = timedelta(days=7)


def on_show(club: Club) -> dict[int, str]:
    """The names that its events' pages give to anyone, by entry."""
    roster = Roster.of(club)
    listed = Appearance.objects.filter(entry__club=club).values_list("entry", flat=True).distinct()
    shown = {roster.kept_for(pk).pk for pk in listed if pk in roster.entries}
    return labels(
        {
            pk: in_public(entry.person, False)
            for pk, entry in roster.kept.items()
            if pk in shown and not entry.name_hidden
        }
    )


@transaction.atomic
def claim(club: Club, pk: int, user: User) -> None:
    """It takes the place of their earlier claim. Whether the entry is taken is not given away."""
    entry = Roster.of(club.locked()).require(pk)
    if user.is_guest:
        raise RefusedError(_("Sign up first: a guest cannot do that."))
    if user.is_banned:
        raise RefusedError(_("You are banned from play for now."))
    if club.roster.filter(user=user).exists():
        raise RefusedError(_("You have a name in this club already."))
    if not allow(CLAIMS, user.pk):
        raise RefusedError(_("Too many requests for one day. Try again tomorrow."))
    _drop_claims(club, user.pk)
    made = entry.claims.create(user=user)
    tell_organisers(club, "club_claim", made.pk, "clubs:roster", user.pk)


@transaction.atomic
def answer_claim(club: Club, claim_id: int, agrees: bool) -> None:
    club = club.locked()
    made = Claim.objects.filter(pk=claim_id, entry__club=club).select_related("entry").first()
    if made is None:
        raise RefusedError(_("That request has been answered or taken back."))
    if agrees:
        if made.entry.user_id:
            raise RefusedError(_("Another player has this name. Untie them first."))
        club.roster.filter(pk=made.entry_id).update(user=made.user_id)
    _drop_claims(club, made.user_id)
    url = reverse("clubs:own_name", args=[club.code])
    notify([made.user_id], "club_claim_answer", claim_id, url, club=club.name, agrees=agrees)


@transaction.atomic
def untie(club: Club, user_id: int) -> None:
    """Either side can, at any time."""
    club.locked().roster.filter(user=user_id).update(user=None)
    _drop_claims(club, user_id)


@transaction.atomic
def ask_to_hide(club: Club, pk: int, asker: str) -> None:
    """Anyone can, so an organiser checks that it was that person."""
    Roster.of(club.locked()).require(pk)
    if not allow(REQUESTS_TO_HIDE, asker):
        raise RefusedError(_("Too many requests for one day. Try again tomorrow."))
    unasked = club.roster.filter(pk=pk, name_hidden=False, hiding_asked_at=None)
    if unasked.update(hiding_asked_at=timezone.now()):
        tell_organisers(club, "club_hiding", pk, "clubs:roster")


@transaction.atomic
def set_hidden(club: Club, pk: int, is_hidden: bool) -> None:
    """It also answers a request."""
    entries.correct(club, pk, {"name_hidden": is_hidden, "hiding_asked_at": None})
    withdraw("club_hiding", pk)


def set_own_hidden(entry: RosterEntry, is_hidden: bool) -> None:
    """Someone whose claim was agreed needs nobody's leave."""
    if not allow(OWN_CHANGES, entry.pk):
        raise RefusedError(_("Too many requests for one day. Try again tomorrow."))
    set_hidden(entry.club, entry.pk, is_hidden)


def hide_unanswered() -> None:
    overdue = RosterEntry.objects.filter(
        hiding_asked_at__lt=timezone.now() - HIDDEN_UNANSWERED_AFTER
    )
    for entry in overdue.select_related("club"):
        with transaction.atomic():
            if overdue.filter(club=entry.club.locked(), pk=entry.pk).exists():
                set_hidden(entry.club, entry.pk, True)


def _drop_claims(club: Club, user_id: int) -> None:
    for made in Claim.objects.filter(entry__club=club, user=user_id):
        withdraw("club_claim", made.pk)
        made.delete()
