"""What players send to the moderators: reports and appeals."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from games.models import ChatLine, DealRecord, Session
from moderation.casework import cases
from moderation.casework.actions import ModerationRefusedError
from moderation.models import Action, Appeal, Case
from moderation.terms import Clue, Offence

REPORTS = Limit("reports", count=5, seconds=3600)
REPORTED_LINES = 20
RECENT_CHAT = timedelta(days=1)


@transaction.atomic
def report(reporter: User, subject: User, offence: Offence, text: str) -> Case:
    """File a report with its likely deal and chat. Raises ModerationRefusedError."""
    if reporter.is_guest:
        raise ModerationRefusedError(_("Sign up to report a player."))
    if reporter == subject:
        raise ModerationRefusedError(_("You cannot report yourself."))
    if not allow(REPORTS, reporter.pk):
        raise ModerationRefusedError(_("You have sent many reports. Try again in an hour."))
    case = cases.open_case(subject.pk, offence)
    session = _session_seen(reporter, subject)
    deals = _last_deals(session) if session else []
    case.evidence.create(
        clue=Clue.REPORT,
        reporter=reporter,
        text=text,
        deal=deals[0] if deals else None,
        facts={"earlier_deal": deals[1].pk} if len(deals) > 1 else {},
    )
    if session:
        cases.quote_chat(case, session.table_id, REPORTED_LINES)
    # They may also have met in the lobby's chat, or as spectators.
    said = ChatLine.objects.filter(author=subject, news="", at__gt=timezone.now() - RECENT_CHAT)
    if last := said.exclude(table__private=True).order_by("pk").last():
        cases.quote_chat(case, last.table_id, REPORTED_LINES, until=last.pk)
    cases.rank(case)
    return case


@transaction.atomic
def appeal(sanction: Action, text: str) -> None:
    """Raises ModerationRefusedError."""
    User.objects.lock(sanction.subject_id)
    if not Action.objects.sanctions().standing().filter(pk=sanction.pk, appeal=None).exists():
        raise ModerationRefusedError(
            _("A sanction can be appealed only once, and only while it stands.")
        )
    case = cases.open_case(sanction.subject_id, Offence.APPEAL)
    Appeal.objects.create(action=sanction, case=case, text=text)


def _session_seen(reporter: User, subject: User) -> Session | None:
    """The last that they played together, or else one that the reporter could be watching."""
    played = Session.objects.filter(participants__user=subject).order_by("pk")
    shared = played.filter(participants__user=reporter).last()
    return shared or played.filter(private=False, ended_at=None).last()


def _last_deals(session: Session) -> list[DealRecord]:
    """A report typed during a deal is often about the one before."""
    deals = list(session.deals.order_by("-number")[:2])
    return deals[:1] if deals and deals[0].finished_at else deals
