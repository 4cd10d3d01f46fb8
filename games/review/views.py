from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games import history, wording
from games.access import finished_deals, linked_deals
from games.bots.analysis import can_analyse
from games.engine import outcome
from games.engine.seats import HANDS, ByHand, HandIndex, TableSeat
from games.models import DealRecord
from games.review.layout import laid_tricks, open_hands
from games.review.panels import analysis_panel, lessons_panel
from games.review.replays import compared
from games.review.retrying import retry_page
from games.review.sharing import sharing_of


@require_safe
def review(request: HttpRequest, deal_id: int) -> HttpResponse:
    key = request.GET.get("key", "")
    if (row := linked_deals(request.user, deal_id, key).first()) is None:
        return render(request, "games/review/closed.html", status=HTTPStatus.NOT_FOUND)
    deal, names = row.restore().deal, history.player_names(row.session)
    result, holders = outcome(deal), deal.lineup.by_hand(names)
    siblings = finished_deals(request.user).filter(session=row.session)
    me = row.session.participants.filter(user=request.user.pk or 0).first()
    own_hand = deal.lineup.hand_of(TableSeat(me.seat)) if me else None
    asked = {str(hand): hand for hand in HANDS}.get(request.GET.get("hand", ""))
    judged_hand = next(h for h in (asked, own_hand, deal.declarer, deal.forehand) if h is not None)
    dealers = [names[seat] for seat in deal.lineup.sitting_out]
    context = {
        "row": row,
        "deal": deal,
        "outcome": result,
        "contract": wording.CONTRACTS[result.contract],
        "margin": wording.MARGINS[result.margin],
        "headline": wording.headline(result, names),
        "scores": list(zip(names, row.scores, strict=True)),
        "hands": open_hands(deal, holders),
        "tricks": laid_tricks(deal, ByHand((*holders, *dealers))),
        "can_analyse": can_analyse(deal),
        "earlier": siblings.filter(number__lt=row.number).last(),
        "later": siblings.filter(number__gt=row.number).first(),
        "dealers": [names[seat] for seat in deal.lineup.sitting_out],
        "own_hand": own_hand,
        "judged_hand": judged_hand,
        "replay": compared(row, judged_hand, request.user),
        "levels": wording.LEVELS.items(),
        "proof": row.record,
        "sharing": sharing_of(row, took_part=me is not None, key=key),
    }
    return render(request, "games/review/page.html", context)


@require_safe
def analysis(request: HttpRequest, deal_id: int) -> HttpResponse:
    row = linked_deal(request, deal_id)
    deal = row.restore().deal
    return analysis_panel(request, deal, deal.lineup.by_hand(history.player_names(row.session)))


@require_safe
def lessons(request: HttpRequest, deal_id: int, hand: int) -> HttpResponse:
    row = linked_deal(request, deal_id)
    if hand not in HANDS:
        raise Http404
    pules, movers = history.pules_before(row), dict(row.moves.values_list("number", "mover"))
    return lessons_panel(request, row.restore().deal, HandIndex(hand), pules, movers)


@require_http_methods(["GET", "HEAD", "POST"])
def retry(request: HttpRequest, deal_id: int, hand: int, made: int) -> HttpResponse:
    row = linked_deal(request, deal_id)
    way_out = reverse("games:review", args=[row.pk], query={**request.GET.dict(), "hand": hand})
    return retry_page(request, row.restore().deal, HandIndex(hand), made, way_out)


def linked_deal(request: HttpRequest, deal_id: int) -> DealRecord:
    """A shared link's key goes with every request that the review makes."""
    return get_object_or_404(linked_deals(request.user, deal_id, request.GET.get("key", "")))
