"""One's challenges, and a challenge's page. Its deals are in `training.deal_views`."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.forms import GuestNameForm
from accounts.guests import TooManyGuestsError, give_name, log_in_as_guest, typed_name
from accounts.http import player
from accounts.limits import client_address
from training.challenges import actions, ranking, results
from training.challenges.actions import ChallengeRefusedError
from training.challenges.forms import ChallengeForm
from training.models import Challenge

CHALLENGES_PER_PAGE = 15


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    user, form = request.user, None
    refused = actions.refusal_to_send(user)
    if user.is_authenticated and not user.is_guest and not refused:
        form = ChallengeForm(user, request.POST or None)
        if form.is_valid():
            try:
                return redirect(actions.send(user, client_address(request), form.terms()))
            except ChallengeRefusedError as refusal:
                form.add_error(None, str(refusal))
    page = Paginator(results.of_user(user.pk), CHALLENGES_PER_PAGE).get_page(
        request.GET.get("page")
    )
    context = {"form": form, "page": page, "refused": refused}
    return render(request, "training/challenges/index.html", context)


@require_safe
def challenge(request: HttpRequest, code: str) -> HttpResponse:
    return _page(request, _challenge(code))


@require_POST
def begin(request: HttpRequest, code: str) -> HttpResponse:
    shown = _challenge(code)
    if _needs_a_name(request):
        form = GuestNameForm(request.POST)
        if actions.refusal_to_begin(shown, request.user) or not form.is_valid():
            return _page(request, shown, form)
        try:
            _name_the_guest(request, form.cleaned_data["name"])
        except TooManyGuestsError:
            return render(request, "429.html", status=429)
    try:
        entry = actions.begin(shown, player(request), client_address(request))
    except ChallengeRefusedError as refusal:
        return _refused(request, shown, refusal)
    if entry.finished_at:
        return redirect(shown)
    return redirect("training:deal", code, len(entry.scores) + 1)


@require_POST
@login_required
def again(request: HttpRequest, code: str) -> HttpResponse:
    shown = _challenge(code)
    try:
        return redirect(actions.again(shown, player(request), client_address(request)))
    except ChallengeRefusedError as refusal:
        return _refused(request, shown, refusal)


@require_POST
@login_required
def decline(request: HttpRequest, code: str) -> HttpResponse:
    shown = _challenge(code)
    try:
        actions.decline(shown, player(request))
    except ChallengeRefusedError as refusal:
        return _refused(request, shown, refusal)
    messages.info(request, _("You have declined the challenge."))
    return redirect("training:challenges")


@require_POST
@login_required
def close(request: HttpRequest, code: str) -> HttpResponse:
    shown = get_object_or_404(Challenge, code=code, author=player(request))
    if not actions.close_if_all_have_finished(shown):
        messages.error(request, _("Someone has yet to finish, so the challenge goes on."))
    return redirect(shown)


def _challenge(code: str) -> Challenge:
    return get_object_or_404(Challenge.objects.select_related("author"), code=code)


def _needs_a_name(request: HttpRequest) -> bool:
    user = request.user
    return not user.is_authenticated or (user.is_guest and not typed_name(user))


def _name_the_guest(request: HttpRequest, name: str) -> None:
    if request.user.is_authenticated:
        give_name(request.user, name)
    else:
        log_in_as_guest(request, name)


def _refused(request: HttpRequest, shown: Challenge, refusal: Exception) -> HttpResponse:
    messages.error(request, str(refusal))
    return redirect(shown)


@never_cache
def _page(
    request: HttpRequest, shown: Challenge, form: GuestNameForm | None = None
) -> HttpResponse:
    viewer = request.user.pk
    rows = results.table(shown, viewer)
    own = next((row for row in rows if row.user.pk == viewer), None)
    is_begun = shown.entries.filter(user=viewer or 0).exists()
    placed = [row for row in rows if row.place]
    is_insider = bool(own) or shown.by_link or shown.author_id == viewer
    context = {
        "challenge": shown,
        "is_insider": is_insider,
        "rows": rows,
        "own": own,
        "own_scores": own.scores if own else [None] * shown.size,
        "is_begun": is_begun,
        "is_finished": bool(own and own.deals_played == shown.size),
        "refusal": None if is_begun else actions.refusal_to_begin(shown, request.user),
        "form": (form or GuestNameForm()) if _needs_a_name(request) else None,
        "leaders": [row.user for row in placed if row.place == 1]
        if len(placed) >= ranking.FEWEST_FINISHERS
        else [],
        "may_close": shown.author_id == viewer
        and not shown.is_closed
        and actions.all_have_finished(shown),
        "may_send": not actions.refusal_to_send(request.user),
        "successor": Challenge.objects.filter(previous=shown).first(),
        "running_score": results.running_score(shown),
        "link": request.build_absolute_uri(shown.get_absolute_url()),
    }
    response = render(request, "training/challenges/challenge.html", context)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response
