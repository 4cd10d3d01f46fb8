"""Puzzles. The answer and the hidden cards are drawn only for someone who has had their try."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.http import player
from accounts.limits import Limit, allow, client_address
from games.board import by_request
from games.board.by_request import DealInPlay, send_to
from games.bots.decisions import choices_made
from games.review.retrying import played_on, regions_from
from training.models import Complaint, Puzzle
from training.puzzles.answer_page import answer_context
from training.puzzles.progress import columns_of, progress_of
from training.puzzles.wording import TASK, THEME_CARDS, THEMES

ANSWERS = Limit("puzzle_answers", count=120, seconds=60)
# A visitor's first answer stores a session.
NEW_SOLVERS = Limit("puzzle_visitors", count=120, seconds=3600)
RECENT = 12


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    progress = progress_of(request)
    left = dict(progress.untried().values_list("theme").annotate(Count("pk")))
    is_member = request.user.is_authenticated and not request.user.is_guest
    context = {
        "solver": progress.solver(),
        "themes": [(t, name, THEME_CARDS[t], left.get(t, 0)) for t, name in THEMES.items()],
        "is_member": is_member,
        "recent": player(request).first_tries.order_by("-pk")[:RECENT] if is_member else (),
    }
    return render(request, "training/puzzles/index.html", context)


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    kept = _kept_theme(request)
    if found := progress_of(request).next_puzzle(kept.get("theme")):
        return redirect(reverse("training:puzzle", args=[found.pk], query=kept))
    messages.info(request, _("You have tried every puzzle of this kind. Well done!"))
    return redirect("training:puzzles")


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    row, progress = get_object_or_404(Puzzle, pk=puzzle_id), progress_of(request)
    shown = DealInPlay(row.find.deal, row.find.hand)
    if request.method != "POST":
        is_tried = bool(progress.first_try(row))
        return _page(request, row, shown, task=_task(row, is_tried), is_tried=is_tried)
    if not _may_answer(request):
        return render(request, "429.html", status=429)
    shown = shown.after_request(request)
    if shown.decided == row.find.deal:
        return by_request.frame(request, regions_from(request, row.find.deal, shown))
    choice = choices_made(shown.deal)[-1]
    query = _kept_theme(request) | ({} if progress.record(row, choice) else {"again": choice})
    return send_to(request, reverse("training:answer", args=[row.pk], query=query))


@require_safe
@never_cache
def answer(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    row, progress = get_object_or_404(Puzzle, pk=puzzle_id), progress_of(request)
    if (first := progress.first_try(row)) is None:
        return redirect(row)
    find, again = row.find, request.GET.get("again", "")
    chosen = again if again in find.worths else first.choice
    context = _about(row) | answer_context(request, find.deal, find.hand, find, chosen)
    context |= {
        "rating_change": None if again in find.worths else first.rating_change,
        "solver": progress.solver(),
        "complaints": Complaint.choices,
        "own_try": row.first_tries.filter(user=request.user.pk or 0).first(),
        "link": request.build_absolute_uri(row.get_absolute_url()),
    }
    return render(request, "training/puzzles/answer.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def play_on(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    """The rest of the deal. It counts for nothing, so the page itself keeps the moves."""
    row = get_object_or_404(Puzzle, pk=puzzle_id)
    if progress_of(request).first_try(row) is None:
        return send_to(request, row.get_absolute_url())
    shown = played_on(request, row.find.deal, row.find.hand, row.find.answers[0])
    if request.method != "POST":
        return _page(request, row, shown)
    return by_request.frame(request, regions_from(request, row.find.deal, shown))


@require_POST
@login_required
def flag(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    row, user = get_object_or_404(Puzzle, pk=puzzle_id), player(request)
    if user.is_guest or (tried := progress_of(request).first_try(row)) is None:
        raise Http404
    if (complaint := request.POST.get("complaint", "")) in Complaint.values:
        # The try may have been made in this browser before logging in.
        user.first_tries.get_or_create(puzzle=row, defaults=columns_of(row, tried))
        user.first_tries.filter(puzzle=row).update(complaint=complaint)
        messages.success(request, _("Thank you. We will look at this puzzle."))
    else:
        messages.error(request, _("Choose what is wrong with the puzzle."))
    return redirect("training:answer", puzzle_id)


def _may_answer(request: HttpRequest) -> bool:
    return allow(ANSWERS, request.user.pk or client_address(request)) and (
        bool(request.session.keys()) or allow(NEW_SOLVERS, client_address(request))
    )


def _kept_theme(request: HttpRequest) -> dict[str, str]:
    """The theme that the solver chose, for the links to the next puzzle."""
    theme = request.GET.get("theme", "")
    return {"theme": theme} if theme in THEMES else {}


def _task(row: Puzzle, is_tried: bool) -> str:
    if row.retired_at:
        caveat = _("This puzzle has been retired, and is unrated.")
    else:
        caveat = _("You have tried this one, and only the first try counts.") if is_tried else ""
    return f"{TASK} {caveat}"


def _page(request: HttpRequest, row: Puzzle, shown: DealInPlay, **facts: object) -> HttpResponse:
    context = _about(row) | facts | {"way_out": reverse("training:puzzles")}
    regions = regions_from(request, row.find.deal, shown)
    return by_request.page(request, "training/puzzles/puzzle.html", regions, context)


def _about(row: Puzzle) -> dict[str, object]:
    return {
        "title": str(row),
        "puzzle_id": row.pk,
        "puzzle_rating": row.rating,
        "is_retired": bool(row.retired_at),
        "theme": THEMES[row.find.theme],
        "rules": row.find.rules,
    }
