"""One deal of a day or a challenge: its table, then its result. Each view starts from own play."""

from datetime import date
from itertools import zip_longest
from typing import TypeAlias

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.limits import asker
from games import wording
from games.board import by_request
from games.board.by_request import DealInPlay, names_around
from games.board.result import result
from games.bots.analysis import can_analyse
from games.bots.pool import PoolError
from games.engine import Phase
from games.flow.commands import Refusal
from games.review.layout import laid_tricks, open_hands
from games.review.panels import analysis_panel, lessons_panel
from games.review.retrying import retry_page
from realtime.regions import Region
from training.challenges import side_by_side
from training.daily import comparing, days
from training.models import Challenge, Day, Play
from training.sets import opponents, playing
from training.sets.dealing import OWN_HAND

# A day's date, or a challenge's code.
Key: TypeAlias = date | str


@require_safe
@never_cache
def deal(request: HttpRequest, key: Key, number: int) -> HttpResponse:
    deal_set = _set(key)
    if (play := _own_play(request, deal_set, number)) is None:
        return redirect(deal_set)
    shown = _in_play(play)
    context: dict[str, object] = {"deal_set": deal_set, "key": key, "number": number}
    if play.finished_at is None:
        context |= {
            "numbers": range(1, deal_set.size + 1),
            "rules": shown.deal.rules,
            "is_ranked": play.entry.is_ranked and not deal_set.is_closed,
            "way_out": deal_set.get_absolute_url(),
        }
        regions = _regions(request, key, play, shown)
        return by_request.page(request, "training/sets/deal.html", regions, context)
    cards, names = shown.deal, names_around(OWN_HAND)
    context |= {
        "deal": cards,
        "score": play.score,
        "result": result(shown.view(request))["result"],
        "hands": open_hands(cards, names),
        "tricks": laid_tricks(cards, names),
        "can_analyse": can_analyse(cards),
        "next_number": None if play.entry.finished_at else len(play.entry.scores) + 1,
    }
    if isinstance(deal_set, Challenge):
        return render(request, "training/challenges/result.html", context | _everyones(play))
    fates = comparing.fates(play)
    context |= {"fates": fates, "own": next(fate for fate in fates if fate.is_own)}
    return render(request, "training/daily/result.html", context)


@require_POST
def move(request: HttpRequest, key: Key, number: int) -> HttpResponse:
    """The player's choice, or the next move that is not theirs to choose.

    A request that saw an earlier position changes nothing, and gets the present one.
    """
    deal_set = _set(key)
    if (play := _own_play(request, deal_set, number)) is None:
        return HttpResponseClientRedirect(deal_set.get_absolute_url())
    shown = _in_play(play)
    before = shown.deal
    if request.user.is_authenticated and request.user.is_banned:
        shown = shown.refused(wording.REFUSALS[Refusal.BANNED])
    elif request.POST.get("seen") == str(before.move_count) and before.phase is not Phase.OVER:
        shown = _replied(request, play, shown) if shown.waits else shown.after_request(request)
    if shown.decided != before:
        playing.store(play, shown.decided)
        play.refresh_from_db(fields=["history"])
        shown = _in_play(play)
    return by_request.frame(request, _regions(request, key, play, shown))


@require_safe
def analysis(request: HttpRequest, key: Key, number: int) -> HttpResponse:
    play = _finished_play(request, key, number)
    return analysis_panel(request, play.restore(), names_around(OWN_HAND))


@require_safe
def lessons(request: HttpRequest, key: Key, number: int) -> HttpResponse:
    return lessons_panel(request, _finished_play(request, key, number).restore(), OWN_HAND)


@require_http_methods(["GET", "HEAD", "POST"])
def retry(request: HttpRequest, key: Key, number: int, made: int) -> HttpResponse:
    played = _finished_play(request, key, number).restore()
    return retry_page(request, played, OWN_HAND, made, reverse("training:deal", args=[key, number]))


def _set(key: Key) -> Day | Challenge:
    if isinstance(key, date):
        return get_object_or_404(days.visible(), date=key)
    return get_object_or_404(Challenge, code=key)


def _own_play(request: HttpRequest, deal_set: Day | Challenge, number: int) -> Play | None:
    own = Play.objects.filter(entry__user=request.user.pk or 0, entry__deal_set=deal_set)
    return own.filter(deal__number=number).select_related("entry", "deal__deal_set").first()


def _finished_play(request: HttpRequest, key: Key, number: int) -> Play:
    play = _own_play(request, _set(key), number)
    if play is None or play.finished_at is None:
        raise Http404
    return play


def _in_play(play: Play) -> DealInPlay:
    return DealInPlay(play.restore(), OWN_HAND, play.deal.number)


def _replied(request: HttpRequest, play: Play, shown: DealInPlay) -> DealInPlay:
    try:
        return shown.after(opponents.reply(play.deal, shown.deal, asker(request)))
    except PoolError:
        return shown.refused(wording.OPPONENT_IS_SLOW)


def _regions(request: HttpRequest, key: Key, play: Play, shown: DealInPlay) -> dict[str, Region]:
    url = reverse("training:move", args=[key, play.deal.number])
    return shown.regions(request, url, seen=shown.decided.move_count)


def _everyones(own: Play) -> dict[str, object]:
    others = own.deal.plays.filter(finished_at__isnull=False).exclude(pk=own.pk).order_by("pk")
    played = [
        (str(each.entry.user), each.restore()) for each in others.select_related("entry__user")
    ]
    lines = side_by_side.lines(own.restore(), _("You"), played)
    # A mazā zole ends with the declarer's first trick.
    return {"lines": lines, "trick_rows": list(zip_longest(*(line.cells for line in lines)))}
