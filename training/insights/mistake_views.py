"""One's own mistakes as puzzles. One comes back a day after a wrong answer, until it is solved."""

from datetime import timedelta
from typing import cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts.http import player
from games.board import by_request
from games.board.by_request import DealInPlay
from games.bots.decisions import choices_made
from games.engine import seat_view
from games.engine.seats import HandIndex
from games.review.retrying import regions_from
from training.insights import figures
from training.insights.habits import Habit
from training.models import Slip
from training.puzzles.answer_page import answer_context
from training.puzzles.finder import theme_of
from training.puzzles.wording import TASK, THEMES

# A little under a day, so that it is there at the same hour tomorrow.
COMES_BACK_AFTER = timedelta(hours=20)


@require_safe
@never_cache
@login_required
def next_mistake(request: HttpRequest) -> HttpResponse:
    due, habit = figures.due(player(request)), request.GET.get("habit", "")
    of_habit = due.filter(habit=habit) if habit in tuple(Habit) else due
    if slip := of_habit.first() or due.first():
        return redirect("training:mistake", slip.pk)
    messages.info(request, _("No mistake of yours is waiting now."))
    return redirect("training:insights")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def mistake(request: HttpRequest, slip_id: int) -> HttpResponse:
    slip = _own(request, slip_id)
    shown = DealInPlay(slip.position, _hand(slip))
    if request.method != "POST":
        regions = regions_from(request, slip.position, shown)
        context = _about(slip) | {"task": TASK, "way_out": reverse("training:insights")}
        return by_request.page(request, "training/puzzles/puzzle.html", regions, context)
    shown = shown.after_request(request)
    if shown.decided == slip.position:
        return by_request.frame(request, regions_from(request, slip.position, shown))
    choice, now = choices_made(shown.deal)[-1], timezone.now()
    row = Slip.objects.filter(pk=slip.pk)
    # An answer that was just seen solves nothing.
    row.filter(is_solved=False, due_at__lte=now).update(
        is_solved=choice in slip.solution.answers, due_at=now + COMES_BACK_AFTER
    )
    row.update(answer=choice)
    return by_request.send_to(request, reverse("training:mistake_answer", args=[slip.pk]))


@require_safe
@never_cache
@login_required
def answer(request: HttpRequest, slip_id: int) -> HttpResponse:
    slip = _own(request, slip_id)
    if not slip.answer:
        return redirect("training:mistake", slip.pk)
    context = answer_context(request, slip.position, _hand(slip), slip.solution, slip.answer)
    context |= _about(slip) | {"slip": slip, "hand": _hand(slip)}
    return render(request, "training/insights/answer.html", context)


def _own(request: HttpRequest, slip_id: int) -> Slip:
    own = Slip.objects.filter(judged__user=player(request), is_mistake=True)
    return get_object_or_404(own.select_related("judged__deal__session"), pk=slip_id)


def _hand(slip: Slip) -> HandIndex:
    return cast(HandIndex, slip.position.turn)


def _about(slip: Slip) -> dict[str, object]:
    return {
        "title": _("From your game"),
        "theme": THEMES[theme_of(seat_view(slip.position, _hand(slip)))],
        "rules": slip.position.rules,
        "has_pules": slip.judged.has_pules,
    }
