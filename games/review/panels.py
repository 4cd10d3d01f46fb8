"""The parts of a review that a worker must think about. The caller decides who may see the deal."""

import hashlib
import time
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow, client_address
from games.bots import pool
from games.bots.analysis import Analysis, can_analyse
from games.bots.judgement import Judgement
from games.bots.lessons import CONCESSION, Decision, good_chance, moments, own_decisions
from games.engine import Deal, SeatView, outcome
from games.engine.pules import Pules
from games.engine.seats import ByHand, HandIndex
from games.flow.events import Mover
from games.review.chart import chart
from games.review.turns import rescues, turns
from realtime.long_work import release_connection

T = TypeVar("T")

# Only what is not in the cache counts.
ANALYSES = Limit("analyses", count=30, seconds=60)
JUDGEMENTS = Limit("judgements", count=150, seconds=60)
CACHE_SECONDS = 7 * 24 * 3600
# After so much thinking, a request reports its progress and leaves the rest to the next.
REPORT_SECONDS = 0.4


class _TooManyError(Exception):
    pass


def analysis_panel(request: HttpRequest, deal: Deal, names: ByHand[str]) -> HttpResponse:
    """What each card was worth with all cards visible."""
    if not can_analyse(deal):
        raise Http404
    try:
        found = _analysis(request, deal)
    except (_TooManyError, pool.PoolError) as error:
        return _not_now(request, error)
    context = {
        "analysis": found,
        "chart": chart(found),
        "turns": [(names[turn.step.seat], turn) for turn in turns(found)],
        "worths": [
            {
                option.card: [option.worth.points, option.worth.declarer_wins]
                for option in step.options
            }
            for step in found.steps
        ],
    }
    return render(request, "games/review/analysis.html", context)


def lessons_panel(
    request: HttpRequest,
    deal: Deal,
    hand: HandIndex,
    pules: Pules | None = None,
    movers: Mapping[int, str] | None = None,
) -> HttpResponse:
    """One player's decisions, judged on what they could know. It may ask to be fetched again.

    `movers` goes by move number. Nobody is blamed for a stand-in, or for the cards after a claim.
    """

    def is_by(mover: Mover, decision: Decision) -> bool:
        return mover in map((movers or {}).get, decision.move_numbers)

    made = [each for each in own_decisions(deal, hand, pules) if not is_by(Mover.TABLE, each)]
    own, spent = [each for each in made if not is_by(Mover.STAND_IN, each)], 0.0
    lost = outcome(deal).scores[deal.lineup.seat_of(hand)] < 0
    judged: list[tuple[Decision, Judgement]] = []

    def judge(view: SeatView) -> Judgement:
        nonlocal spent
        started = time.monotonic()
        judgement = pool.judge_sync(view)
        spent += time.monotonic() - started
        return judgement

    try:
        for decision in own:
            if spent > REPORT_SECONDS:
                progress = {"done": len(judged), "total": len(own)}
                return render(request, "games/review/progress.html", progress)
            judging = partial(judge, decision.view)
            judged.append((decision, _cached(request, JUDGEMENTS, decision.view, judging)))
        missed = rescues(_analysis(request, deal)) if lost and can_analyse(deal) else {}
    except (_TooManyError, pool.PoolError) as error:
        return _not_now(request, error)
    found = moments(judged, missed)
    gave_up = deal.conceded and hand == deal.declarer
    played_it_all = own == made and not gave_up
    context = {
        "moments": found,
        "had_choices": bool(made),
        "is_clean": bool(own) and not any(moment.better for moment in found),
        "lost_chance": good_chance(judged) if lost and played_it_all else None,
        "had_stand_in": own != made,
        "conceded_out_of_turn": gave_up and all(each.choice != CONCESSION for each in made),
    }
    return render(request, "games/review/lessons.html", context)


def _analysis(request: HttpRequest, deal: Deal) -> Analysis:
    return _cached(request, ANALYSES, deal, partial(pool.review_sync, deal))


def _cached(request: HttpRequest, limit: Limit, subject: object, work: Callable[[], T]) -> T:
    key = f"{limit.name}:2:{hashlib.sha256(repr(subject).encode()).hexdigest()}"
    found: T | None = cache.get(key)
    if found is None:
        if not allow(limit, request.user.pk or client_address(request)):
            raise _TooManyError
        release_connection()
        found = work()
        cache.set(key, found, CACHE_SECONDS)
    return found


def _not_now(request: HttpRequest, error: Exception) -> HttpResponse:
    problem, status = _("The server is too busy to analyse this deal now."), 503
    if isinstance(error, _TooManyError):
        problem, status = _("Too many analyses at once. Try again in a minute."), 429
    return render(request, "games/review/not_now.html", {"problem": problem}, status=status)
