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

from accounts.http import player
from accounts.limits import Limit, allow, client_address
from games import wording
from games.bots import Level, pool
from games.bots.decisions import after_choice, after_choices, choices_made
from games.bots.judgement import choice_of
from games.engine import DECK, IllegalMoveError, Phase, outcome, seat_view
from games.engine.seats import HANDS
from games.thinking import release_connection
from training import felt
from training.models import SEPARATOR, Complaint, Puzzle
from training.puzzles.notebooks import notebook_of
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
    notebook = notebook_of(request)
    left = dict(notebook.untried().values_list("theme").annotate(Count("pk")))
    is_member = request.user.is_authenticated and not request.user.is_guest
    context = {
        "solver": notebook.solver(),
        "themes": [(t, name, THEME_CARDS[t], left.get(t, 0)) for t, name in THEMES.items()],
        "is_member": is_member,
        "recent": player(request).first_tries.order_by("-pk")[:RECENT] if is_member else (),
    }
    return render(request, "training/puzzles/index.html", context)


@require_safe
@never_cache
def next_puzzle(request: HttpRequest) -> HttpResponse:
    kept = _kept_theme(request)
    if found := notebook_of(request).next_puzzle(kept.get("theme")):
        return redirect(reverse("training:puzzle", args=[found.pk], query=kept))
    messages.info(request, _("You have tried every puzzle of this kind. Well done!"))
    return redirect("training:puzzles")


@require_http_methods(["GET", "HEAD", "POST"])
def puzzle(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    row, notebook, problem = get_object_or_404(Puzzle, pk=puzzle_id), notebook_of(request), ""
    if request.method == "POST":
        if not _may_answer(request):
            return render(request, "429.html", status=429)
        try:
            choice = felt.checked_choice(row.find.deal, request.POST.getlist("choice"))
        except felt.RefusedChoiceError as error:
            problem = str(error)
        else:
            query = _kept_theme(request) | (
                {} if notebook.record(row, choice) else {"again": choice}
            )
            return redirect(reverse("training:answer", args=[row.pk], query=query))
    context = _question(row) | {"problem": problem, "is_tried": bool(notebook.first_try(row))}
    return render(request, "training/puzzles/puzzle.html", context, status=400 if problem else 200)


@require_safe
@never_cache
def answer(request: HttpRequest, puzzle_id: int) -> HttpResponse:
    row, notebook = get_object_or_404(Puzzle, pk=puzzle_id), notebook_of(request)
    if (first := notebook.first_try(row)) is None:
        return redirect(row)
    find, again = row.find, request.GET.get("again", "")
    chosen = again if again in find.worths else first.choice
    deal, names = find.deal, felt.names_around(find.hand)
    contract = deal.contract and wording.CONTRACTS[deal.contract]
    # A JSON column does not keep the order of its keys.
    ranked = sorted(find.worths.items(), key=lambda pair: (-pair[1], pair[0]))
    context = _question(row) | {
        "find": find,
        "chosen": chosen,
        "is_right": chosen in find.answers,
        "rating_change": None if again in find.worths else first.rating_change,
        "solver": notebook.solver(),
        "worths": [
            (choice, worth, choice in find.answers)
            for place, (choice, worth) in enumerate(ranked)
            if place < MOST_WORTHS or choice in (chosen, find.tempting, *find.answers)
        ],
        "hands": [
            (names[hand], deal.hand(hand), contract if hand == deal.declarer else "")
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
    row, problem = get_object_or_404(Puzzle, pk=puzzle_id), ""
    if notebook_of(request).first_try(row) is None:
        return redirect(row)
    own, line = row.find.hand, request.POST.get("line") or row.find.answers[0]
    try:
        deal = after_choices(row.find.deal, line.split(SEPARATOR, len(DECK) + len(HANDS)))
    except IllegalMoveError:
        raise Http404 from None
    if request.method == "POST" and deal.turn is not None:
        try:
            if not felt.moves_by_itself(deal, own):
                deal = after_choice(deal, felt.checked_choice(deal, request.POST.getlist("choice")))
            elif allow(MOVES, request.user.pk or client_address(request)):
                release_connection()
                moves = asyncio.run(pool.think(Level.STRONG, seat_view(deal, deal.turn)))
                deal = after_choice(deal, choice_of(moves))
            else:
                problem = _("The server is busy, so your opponent needs a little longer.")
        except felt.RefusedChoiceError as error:
            problem = str(error)
    context = _question(row) | {
        "felt": felt.Felt(seat_view(deal, own), own),
        "action": request.get_full_path(),
        "line": SEPARATOR.join(choices_made(deal)[len(row.find.history) :]),
        "waits": felt.moves_by_itself(deal, own),
        "ending": felt.Ending(outcome(deal), own) if deal.phase is Phase.OVER else None,
        "problem": problem,
    }
    name = "table" if request.method == "POST" else "play_on"
    return render(request, f"training/puzzles/{name}.html", context)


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


def _kept_theme(request: HttpRequest) -> dict[str, str]:
    """The theme that the solver chose, for the links to the next puzzle."""
    theme = request.GET.get("theme", "")
    return {"theme": theme} if theme in THEMES else {}


def _question(row: Puzzle) -> dict[str, object]:
    find = row.find
    return {
        "title": str(row),
        "puzzle_id": row.pk,
        "puzzle_rating": row.rating,
        "is_retired": bool(row.retired_at),
        "theme": THEMES[find.theme],
        "felt": felt.Felt(seat_view(find.deal, find.hand), find.hand, lingers=False),
    }
