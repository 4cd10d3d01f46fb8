"""One of a day's deals: its table, then its result. Each view starts from one's own play."""

from datetime import date

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from accounts.limits import asker
from games import wording
from games.bots.analysis import can_analyse
from games.bots.decisions import after_choice
from games.bots.pool import PoolError
from games.engine import Phase, outcome, seat_view
from games.flow.commands import Refusal
from games.review.layout import laid_tricks, open_hands
from games.review.panels import analysis_panel, lessons_panel
from training import felt
from training.daily import comparing, days, opponents, playing
from training.daily.dealing import DEALS_A_DAY, OWN_HAND
from training.models import Play


@require_safe
@never_cache
def deal(request: HttpRequest, when: date, number: int) -> HttpResponse:
    play = _own_play(request, when, number)
    if play is None:
        return redirect(get_object_or_404(days.visible(), date=when))
    if play.finished_at is None:
        return render(request, "training/daily/deal.html", _table(play))
    cards, names, fates = play.restore(), felt.names_around(OWN_HAND), comparing.fates(play)
    context = _table(play) | {
        "deal": cards,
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
    play, problem = _own_play(request, when, number), ""
    if play is None:
        return HttpResponseClientRedirect(reverse("training:day", args=[when]))
    cards = play.restore()
    if request.user.is_authenticated and request.user.is_banned:
        problem = str(wording.REFUSALS[Refusal.BANNED])
    elif request.POST.get("seen") == str(cards.move_count) and cards.phase is not Phase.OVER:
        try:
            if felt.moves_by_itself(cards, OWN_HAND):
                choice = opponents.reply(play.deal, cards, asker(request))
            else:
                choice = felt.checked_choice(cards, request.POST.getlist("choice"))
            playing.store(play, after_choice(cards, choice))
            play.refresh_from_db(fields=["history"])
        except felt.RefusedChoiceError as error:
            problem = str(error)
        except PoolError:
            problem = _("The server is busy, so your opponent needs a little longer.")
    return render(request, "training/daily/table.html", _table(play) | {"problem": problem})


@require_safe
def analysis(request: HttpRequest, when: date, number: int) -> HttpResponse:
    play = _finished_play(request, when, number)
    return analysis_panel(request, play.restore(), felt.names_around(OWN_HAND))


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


def _table(play: Play) -> dict[str, object]:
    cards, day, number = play.restore(), play.deal.day, play.deal.number
    return {
        "day": day,
        "number": number,
        "numbers": range(1, DEALS_A_DAY + 1),
        "is_ranked": play.entry.is_ranked and timezone.now() < days.deadline(day),
        "felt": felt.Felt(seat_view(cards, OWN_HAND), OWN_HAND),
        "action": reverse("training:move", args=[day.date, number]),
        "seen": cards.move_count,
        "waits": felt.moves_by_itself(cards, OWN_HAND),
        "ending": felt.Ending(outcome(cards), OWN_HAND) if cards.phase is Phase.OVER else None,
    }
