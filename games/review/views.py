from django.core.cache import cache
from django.db import connection
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.limits import Limit, allow, client_address
from games import history, wording
from games.access import finished_deals
from games.bots import pool
from games.bots.analysis import Analysis, can_analyse
from games.engine import outcome
from games.engine.seats import TableSeat
from games.review.chart import chart
from games.review.layout import laid_tricks, open_hands

# Only analyses that are not in the cache count.
ANALYSES = Limit("analyses", count=30, seconds=60)
CACHE_SECONDS = 7 * 24 * 3600


@require_safe
def review(request: HttpRequest, deal_id: int) -> HttpResponse:
    row = get_object_or_404(finished_deals(request.user), pk=deal_id)
    deal, names = row.restore().deal, history.player_names(row.session)
    result, holders = outcome(deal), deal.lineup.by_hand(names)
    siblings = finished_deals(request.user).filter(session=row.session)
    me = row.session.participants.filter(user=request.user.pk or 0).first()
    context = {
        "row": row,
        "deal": deal,
        "outcome": result,
        "contract": wording.CONTRACTS[result.contract],
        "margin": wording.MARGINS[result.margin],
        "headline": wording.headline(result, names),
        "scores": list(zip(names, row.scores, strict=True)),
        "hands": open_hands(deal, holders),
        "tricks": laid_tricks(deal, holders),
        "can_analyse": can_analyse(deal),
        "earlier": siblings.filter(number__lt=row.number).last(),
        "later": siblings.filter(number__gt=row.number).first(),
        "dealers": [names[seat] for seat in deal.lineup.sitting_out],
        "own_hand": deal.lineup.hand_of(TableSeat(me.seat)) if me else None,
        "levels": wording.LEVELS.items(),
        "proof": row.record,
    }
    return render(request, "games/review/page.html", context)


@require_safe
def analysis(request: HttpRequest, deal_id: int) -> HttpResponse:
    row = get_object_or_404(finished_deals(request.user), pk=deal_id)
    deal = row.restore().deal
    if not can_analyse(deal):
        raise Http404
    # Keyed by time too, as a restored or reset database uses the same ids again.
    key = f"analysis:1:{row.pk}:{row.dealt_at.timestamp()}"
    found: Analysis | None = cache.get(key)
    if found is None:
        if not allow(ANALYSES, request.user.pk or client_address(request)):
            return _not_now(request, _("Too many analyses at once. Try again in a minute."), 429)
        if not connection.in_atomic_block:
            # The wait can be long, and other pages need the connection meanwhile.
            connection.close()
        try:
            found = pool.review_sync(deal)
        except pool.PoolError:
            return _not_now(request, _("The server is too busy to analyse this deal now."), 503)
        cache.set(key, found, CACHE_SECONDS)
    names = deal.lineup.by_hand(history.player_names(row.session))
    context = {
        "analysis": found,
        "chart": chart(found),
        "turns": [(n, names[step.seat], step) for n, step in enumerate(found.steps) if step.turned],
        "worths": [
            {
                option.card: [option.worth.points, option.worth.declarer_wins]
                for option in step.options
            }
            for step in found.steps
        ],
    }
    return render(request, "games/review/analysis.html", context)


def _not_now(request: HttpRequest, problem: str, status: int) -> HttpResponse:
    return render(request, "games/review/not_now.html", {"problem": problem}, status=status)
