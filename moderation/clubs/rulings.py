"""Each is filed or logged under the club's owner, and undone as any decision is.

They raise PermissionDenied or ModerationRefusedError, and then nothing has changed.
"""

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import allow
from accounts.models import User
from clubs.models import Club, Membership
from moderation import access
from moderation.casework import cases
from moderation.casework.actions import ModerationRefusedError
from moderation.casework.complaints import REPORTS
from moderation.clubs import enforcing
from moderation.models import Action, Case, ClubRuling, Evidence
from moderation.terms import Clue, Measure, Offence, Source

ANNOUNCEMENTS_COPIED = 3


def owner_id(club: Club) -> int:
    return club.memberships.get(role=Membership.Role.OWNER).user_id


def may_rule(moderator: User, club: Club) -> bool:
    """Not on a club that they run."""
    is_own = club.memberships.organisers().filter(user=moderator).exists()
    return access.may_decide(moderator) and not is_own


def open_reports(club: Club) -> QuerySet[Evidence]:
    return Evidence.objects.filter(facts__club=club.pk, case__closed_at=None)


@transaction.atomic
def report(reporter: User, club: Club, text: str) -> None:
    """With a copy of its texts, as they may be changed before a moderator looks."""
    if reporter.is_guest:
        raise ModerationRefusedError(_("Sign up first: a guest cannot do that."))
    if (subject_id := owner_id(club)) == reporter.pk:
        raise ModerationRefusedError(_("You cannot report yourself."))
    if not allow(REPORTS, reporter.pk):
        raise ModerationRefusedError(_("You have sent many reports. Try again in an hour."))
    news = club.announcements.order_by("-pk").values_list("text", flat=True)[:ANNOUNCEMENTS_COPIED]
    facts = {"club": club.pk, "name": club.name, "texts": [club.town, club.description, *news]}
    case = cases.open_case(subject_id, Offence.OTHER)
    case.evidence.create(clue=Clue.REPORT, reporter=reporter, text=text, facts=facts)
    cases.rank(case)


@transaction.atomic
def rule(club: Club, measure: Measure, reason: str, moderator: User, name: str = "") -> Action:
    """`name` is for a renaming."""
    if not may_rule(moderator, club):
        raise PermissionDenied
    if not reason.strip():
        raise ModerationRefusedError(_("Give a reason."))
    subject_id = User.objects.lock(owner_id(club)).pk
    club = club.locked()
    is_so = {Measure.HIDE_CLUB: club.hidden, Measure.CLOSE_CLUB: club.closed}
    if is_so.get(measure, name == club.name):
        raise ModerationRefusedError(_("That has been done already."))
    entry = Action.objects.create(
        subject_id=subject_id,
        measure=measure,
        offence=Offence.OTHER,
        reason=reason,
        source=Source.MODERATOR,
        moderator=moderator,
    )
    ClubRuling.objects.create(action=entry, club=club, name=name or club.name)
    enforcing.enforce(entry)
    _close_cases(club)
    return entry


def _close_cases(club: Club) -> None:
    """Those that are about nothing else."""
    reports = open_reports(club)
    others = Evidence.objects.filter(case__in=reports.values("case")).exclude(pk__in=reports)
    answered = Case.objects.filter(pk__in=reports.values("case"))
    answered.exclude(pk__in=others.values("case")).update(closed_at=timezone.now())
