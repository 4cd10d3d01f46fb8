"""A member's own page, and the judging that a player asks for, one deal to a request."""

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.http import player
from accounts.limits import Limit, allow, asker
from games import wording
from games.bots.pool import PoolError
from games.models import DealRecord, Session
from training.insights import figures, judging
from training.insights.costliest import of_session, waiting
from training.insights.figures import Losses
from training.insights.habits import FEWEST_DEALS
from training.insights.wording import HABITS, PARTS

ASKED = Limit("asked-judgements", count=200, seconds=3600)
# For one tap.
AT_ONCE = 60


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    user = request.user
    if not user.is_authenticated or user.is_guest:
        return render(request, "training/insights/index.html")
    judging.note_visit(user)
    context: dict[str, object] = {
        "is_member": True,
        "waiting": judging.recent_unjudged(user)[:AT_ONCE].count(),
        "weeks_shown": judging.WEEKS_SHOWN,
        "unsolved": figures.unsolved(user).count(),
        "due": figures.due(user).count(),
    }
    if found := figures.overall(user):
        losses, luck = found
        diagnosis, weeks = figures.habit_to_mend(user, losses.deals), figures.by_week(user)
        context |= {
            "losses": losses,
            "luck": luck,
            "diagnosis": diagnosis,
            "remedy": diagnosis and HABITS[diagnosis.habit],
            "fewest_deals": FEWEST_DEALS,
            "weeks": [
                (monday, week, list(zip(PARTS.values(), week.by_part, strict=True)))
                for monday, week in weeks
            ],
            "worst_week": max(week.total for _monday, week in weeks) or 1,
            **_beside(losses, figures.peers(user)),
        }
    return render(request, "training/insights/index.html", context)


@require_POST
@login_required
def judge_latest(request: HttpRequest) -> HttpResponse:
    unjudged = judging.recent_unjudged(player(request))
    return _judge_one(request, unjudged) or HttpResponseClientRefresh()


@require_POST
@login_required
def costliest(request: HttpRequest, session_id: int) -> HttpResponse:
    user = player(request)
    session = get_object_or_404(Session, pk=session_id, participants__user=user)
    if progress := _judge_one(request, waiting(user, session)):
        return progress
    return render(
        request, "training/insights/costliest.html", {"costly": of_session(user, session)}
    )


def _judge_one(request: HttpRequest, deals: QuerySet[DealRecord]) -> HttpResponse | None:
    """The progress, which asks for the next deal by itself, or None once there is no more."""
    sent = request.POST.get("done", "")
    done, problem = int(sent) if sent in map(str, range(AT_ONCE)) else 0, ""
    if (row := deals.first()) and allow(ASKED, asker(request)):
        try:
            judging.judge_deal(player(request), row)
            done += 1
        except PoolError:
            problem = _("The server is too busy to analyse this deal now.")
    elif row:
        problem = _("That is enough judging for one hour. What is done is kept.")
    if not (left := deals[: AT_ONCE - done].count()):
        return None
    context = {"done": done, "total": done + left, "problem": problem}
    return render(request, "training/insights/progress.html", context)


def _beside(own: Losses, peers: Losses | None) -> dict[str, object]:
    levels = {wording.LEVELS[level]: Losses(parts) for level, parts in figures.LEVELS.items()}
    others = {_("Players like you"): peers} if peers else levels
    columns = [own, *others.values()]
    return {
        "has_peers": bool(peers),
        "others": list(others),
        "parts": list(
            zip(PARTS.values(), zip(*(c.by_part for c in columns), strict=True), strict=True)
        ),
        "totals": [column.total for column in columns],
    }
