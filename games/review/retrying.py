"""Playing on from a decision, against `strong`. Nothing counts, so the page keeps the moves."""

import asyncio

from django.http import Http404, HttpRequest, HttpResponse

from accounts.limits import Limit, allow, client_address
from games import wording
from games.board import by_request
from games.board.by_request import DealInPlay
from games.board.counter import counter
from games.board.so_far import SoFar
from games.bots import Level, pool
from games.bots.decisions import after_choices, choices_made
from games.bots.judgement import choice_of
from games.engine import DECK, Deal, IllegalMoveError, seat_view
from games.engine.seats import HANDS, HandIndex
from realtime.long_work import release_connection
from realtime.regions import Region

MOVES = Limit("moves-played-on", count=300, seconds=60)
SEPARATOR = ","
MOST_CHOICES = len(DECK) + 2 * len(HANDS)


def retry_page(
    request: HttpRequest, played: Deal, hand: HandIndex, made: int, way_out: str
) -> HttpResponse:
    """The deal as it stood after so many choices. The caller decides who may see it."""
    choices = choices_made(played)
    start = after_choices(played.as_dealt, choices[:made])
    if made > len(choices) or start.turn != hand:
        raise Http404
    shown = played_on(request, start, hand)
    regions = regions_from(request, start, shown)
    if request.method == "POST":
        return by_request.frame(request, regions)
    context = {"way_out": way_out, "rules": played.rules}
    return by_request.page(request, "games/review/retry.html", regions, context)


def played_on(request: HttpRequest, start: Deal, hand: HandIndex, first: str = "") -> DealInPlay:
    """With the page's moves so far, or else `first`, and the one that this request brings."""
    line = request.POST.get("line") or first
    try:
        deal = after_choices(start, filter(None, line.split(SEPARATOR, MOST_CHOICES)))
    except IllegalMoveError:
        raise Http404 from None
    shown = DealInPlay(deal, hand)
    if request.method != "POST" or deal.turn is None:
        return shown
    return _replied(request, shown) if shown.waits else shown.after_request(request)


def regions_from(request: HttpRequest, start: Deal, shown: DealInPlay) -> dict[str, Region]:
    """The player has not just watched the deal, so they get its tricks and what those add up to."""
    view, line = shown.view(request), choices_made(shown.decided)[len(choices_made(start)) :]
    return shown.regions(request, request.get_full_path(), line=SEPARATOR.join(line)) | {
        "counter": counter(view),
        "so_far": SoFar.of(view),
        "so_far_in_dialog": SoFar.of(view, "so-far-in-dialog"),
    }


def _replied(request: HttpRequest, shown: DealInPlay) -> DealInPlay:
    if not allow(MOVES, request.user.pk or client_address(request)):
        return shown.refused(wording.OPPONENT_IS_SLOW)
    release_connection()
    moves = asyncio.run(pool.think(Level.STRONG, seat_view(shown.deal, shown.deal.turn)))
    return shown.after(choice_of(moves))
