"""One of a day's deals: its table, then its result. Each view starts from one's own play."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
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
from realtime.regions import Region
from training.daily import comparing, days, opponents, playing
from training.daily.dealing import DEALS_A_DAY, OWN_HAND
from training.models import Play


@require_safe
@never_cache
def deal(request: HttpRequest, when: date, number: int) -> HttpResponse:
    play = _own_play(request, when, number)
    if play is None:
        return redirect(get_object_or_404(days.visible(), date=when))
    shown, day = _in_play(play), play.deal.day
    context: dict[str, object] = {"day": day, "number": number}
    if play.finished_at is None:
        context |= {
            "numbers": range(1, DEALS_A_DAY + 1),
            "rules": shown.deal.rules,
            "is_ranked": play.entry.is_ranked and timezone.now() < days.deadline(day),
            "way_out": day.get_absolute_url(),
        }
        regions = _regions(request, play, shown)
        return by_request.page(request, "training/daily/deal.html", regions, context)
    cards, names, fates = shown.deal, names_around(OWN_HAND), comparing.fates(play)
    context |= {
        "deal": cards,
        "result": result(shown.view(request))["result"],
        "fates": fates,
        "own": next(fate for fate in fates if fate.is_own),
        "hands": open_hands(cards, names),
        "tricks": laid_tricks(cards, names),
        "can_analyse": can_analyse(cards),
        "next_number": None if play.entry.finished_at else len(play.entry.scores) + 1,
    }
    return render(request, "training/daily/result.html", context)


@require_POST
def move(request: HttpRequest, when: date, number: int) -> HttpResponse:
    """The player's choice, or the next move that is not theirs to choose.

    A request that saw an earlier position changes nothing, and gets the present one.
    """
    play = _own_play(request, when, number)
    if play is None:
        return HttpResponseClientRedirect(reverse("training:day", args=[when]))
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
    return by_request.frame(request, _regions(request, play, shown))


@require_safe
def analysis(request: HttpRequest, when: date, number: int) -> HttpResponse:
    play = _finished_play(request, when, number)
    return analysis_panel(request, play.restore(), names_around(OWN_HAND))


@require_safe
def lessons(request: HttpRequest, when: date, number: int) -> HttpResponse:
    return lessons_panel(request, _finished_play(request, when, number).restore(), OWN_HAND)


def _own_play(request: HttpRequest, when: date, number: int) -> Play | None:
    own = Play.objects.filter(entry__user=request.user.pk or 0).select_related("entry", "deal__day")
    return own.filter(entry__day__date=when, deal__number=number).first()


def _finished_play(request: HttpRequest, when: date, number: int) -> Play:
    play = _own_play(request, when, number)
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


def _regions(request: HttpRequest, play: Play, shown: DealInPlay) -> dict[str, Region]:
    url = reverse("training:move", args=[play.deal.day.date, play.deal.number])
    return shown.regions(request, url, seen=shown.decided.move_count)
