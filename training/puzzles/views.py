"""Puzzles. The answer and the hidden cards are drawn only for someone who has had their try."""

import asyncio

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.http import player
from accounts.limits import Limit, allow, client_address
from games import wording
from games.board import by_request
from games.board.by_request import DealInPlay
from games.board.counter import counter
from games.bots import Level, pool
from games.bots.decisions import after_choices, choices_made
from games.bots.judgement import choice_of
from games.engine import DECK, IllegalMoveError, seat_view
from games.engine.seats import HANDS
from realtime.long_work import release_connection
from realtime.regions import Region
from training.models import SEPARATOR, Complaint, Puzzle
from training.puzzles.progress import progress_of
from training.puzzles.so_far import SoFar
from training.puzzles.wording import THEME_CARDS, THEMES

ANSWERS = Limit("puzzle_answers", count=120, seconds=60)
# A visitor's first answer stores a session.
NEW_SOLVERS = Limit("puzzle_visitors", count=120, seconds=3600)
MOVES = Limit("puzzle_moves", count=300, seconds=60)
# Of the 45 burials, besides the answers and the player's own.
MOST_WORTHS = 8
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
        return _page(request, row, shown, is_question=True, is_tried=bool(progress.first_try(row)))
    if not _may_answer(request):
        return render(request, "429.html", status=429)
    shown = shown.after_request(request)
    if shown.decided == row.find.deal:
        return by_request.frame(request, _regions(request, row, shown))
    choice = choices_made(shown.deal)[-1]
    query = _kept_theme(request) | ({} if progress.record(row, choice) else {"again": choice})
    return _send_to(request, reverse("training:answer", args=[row.pk], query=query))


@require_safe
@never_cache
def answer(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    row, progress = get_object_or_404(Puzzle, pk=puzzle_id), progress_of(request)
    if (first := progress.first_try(row)) is None:
        return redirect(row)
    find, again = row.find, request.GET.get("again", "")
    chosen = again if again in find.worths else first.choice
    deal, view = find.deal, DealInPlay(find.deal, find.hand).view(request)
    contract = deal.contract and wording.CONTRACTS[deal.contract]
    # A JSON column does not keep the order of its keys.
    ranked = sorted(find.worths.items(), key=lambda pair: (-pair[1], pair[0]))
    context = _about(row) | {
        "so_far": SoFar.of(view),
        "on_table": deal.trick.cards,
        "find": find,
        "chosen": chosen,
        "is_right": chosen in find.answers,
        "rating_change": None if again in find.worths else first.rating_change,
        "solver": progress.solver(),
        "worths": [
            (choice, worth, choice in find.answers)
            for place, (choice, worth) in enumerate(ranked)
            if place < MOST_WORTHS or choice in (chosen, find.tempting, *find.answers)
        ],
        "hands": [
            (view.name_of(hand), deal.hand(hand), contract if hand == deal.declarer else "")
            for hand in HANDS
        ],
        "buried": deal.buried,
        "talon": () if deal.took_talon(deal.declarer) else deal.talon,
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
        return _send_to(request, row.get_absolute_url())
    line = request.POST.get("line") or row.find.answers[0]
    try:
        deal = after_choices(row.find.deal, line.split(SEPARATOR, len(DECK) + len(HANDS)))
    except IllegalMoveError:
        raise Http404 from None
    shown = DealInPlay(deal, row.find.hand)
    if request.method != "POST":
        return _page(request, row, shown)
    if deal.turn is not None:
        shown = _replied(request, shown) if shown.waits else shown.after_request(request)
    return by_request.frame(request, _regions(request, row, shown))


@require_POST
@login_required
def flag(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    first = get_object_or_404(player(request).first_tries, puzzle=puzzle_id)
    if (complaint := request.POST.get("complaint", "")) in Complaint.values:
        first.complaint = complaint
        first.save(update_fields=["complaint"])
        messages.success(request, _("Thank you. We will look at this puzzle."))
    else:
        messages.error(request, _("Choose what is wrong with the puzzle."))
    return redirect("training:answer", puzzle_id)


def _may_answer(request: HttpRequest) -> bool:
    return allow(ANSWERS, request.user.pk or client_address(request)) and (
        bool(request.session.keys()) or allow(NEW_SOLVERS, client_address(request))
    )


def _send_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)


def _kept_theme(request: HttpRequest) -> dict[str, str]:
    """The theme that the solver chose, for the links to the next puzzle."""
    theme = request.GET.get("theme", "")
    return {"theme": theme} if theme in THEMES else {}


def _replied(request: HttpRequest, shown: DealInPlay) -> DealInPlay:
    if not allow(MOVES, request.user.pk or client_address(request)):
        return shown.refused(wording.OPPONENT_IS_SLOW)
    release_connection()
    moves = asyncio.run(pool.think(Level.STRONG, seat_view(shown.deal, shown.deal.turn)))
    return shown.after(choice_of(moves))


def _regions(request: HttpRequest, row: Puzzle, shown: DealInPlay) -> dict[str, Region]:
    """A solver has not watched the deal, so they get its tricks and what those add up to."""
    view, line = shown.view(request), choices_made(shown.decided)[len(row.find.history) :]
    return shown.regions(request, request.get_full_path(), line=SEPARATOR.join(line)) | {
        "counter": counter(view),
        "so_far": SoFar.of(view),
        "so_far_in_dialog": SoFar.of(view, "so-far-in-dialog"),
    }


def _page(request: HttpRequest, row: Puzzle, shown: DealInPlay, **facts: bool) -> HttpResponse:
    context = _about(row) | facts | {"way_out": reverse("training:puzzles")}
    regions = _regions(request, row, shown)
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
