from datetime import timedelta

from django import template
from django.contrib.auth.models import AnonymousUser
from django.db.models import BooleanField, Count, ExpressionWrapper, Q, QuerySet
from django.utils.translation import ngettext

from accounts.models import User
from moderation import access
from moderation.admin.forms import OpenCaseForm
from moderation.forms import ReportForm
from moderation.models import Case, Notice
from moderation.terms import Clue, Topic

register = template.Library()

NOTICES_SHOWN = 5
QUEUE_SHOWN = 50


@register.simple_tag
def notices_for(user: User | AnonymousUser | str) -> list[Notice]:
    """An error page may be rendered with no user at all."""
    if not isinstance(user, User):
        return []
    notices = Notice.objects.filter(user=user).select_related(
        "action__subject", "action__appeal", "action__target"
    )
    # Someone's own sanctions first, so that no other news can crowd them out.
    own_sanction = ExpressionWrapper(Q(topic=Topic.SANCTION), BooleanField())
    return list(notices.order_by(own_sanction.desc(), "-pk")[:NOTICES_SHOWN])


@register.filter
def ignores(user: User, subject: User) -> bool:
    return user.ignored.filter(pk=subject.pk).exists()


@register.simple_tag
def report_form_or_blank(bound: ReportForm | str) -> ReportForm:
    return bound if isinstance(bound, ReportForm) else ReportForm()


@register.filter
def span(length: timedelta) -> str:
    """Such as "10 minutes". Django's `timesince` has wrong Latvian endings for this use."""
    if days := length.days:
        return ngettext("%(count)d day", "%(count)d days", days) % {"count": days}
    if hours := length // timedelta(hours=1):
        return ngettext("%(count)d hour", "%(count)d hours", hours) % {"count": hours}
    minutes = length // timedelta(minutes=1)
    return ngettext("%(count)d minute", "%(count)d minutes", minutes) % {"count": minutes}


@register.inclusion_tag("moderation/admin/queue.html")
def case_queue(moderator: User, csrf_token: str) -> dict[str, object]:
    waiting = access.visible_cases(moderator).filter(closed_at=None)
    return {
        "cases": _worst_first(waiting)[:QUEUE_SHOWN],
        "total": waiting.count(),
        "open_form": OpenCaseForm() if access.may_decide(moderator) else None,
        "csrf_token": csrf_token,
    }


def _worst_first(cases: QuerySet[Case]) -> QuerySet[Case]:
    counted = cases.select_related("subject").annotate(
        reporters=Count("evidence__reporter", distinct=True),
        findings=Count("evidence", filter=~Q(evidence__clue=Clue.REPORT)),
    )
    return counted.order_by("-severity", "opened_at")
