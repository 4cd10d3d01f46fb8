from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.http import player
from accounts.models import User
from games import tables
from moderation import policy
from moderation.casework import complaints
from moderation.casework.actions import ModerationRefusedError
from moderation.detection import traces
from moderation.forms import AppealForm, ReportForm
from moderation.models import Action, Notice
from moderation.terms import Offence
from realtime import broadcast

MOST_IGNORED = 500


@require_safe
def fair_play(request: HttpRequest) -> HttpResponse:
    context = {"policy": policy, "days_kept": traces.KEPT.days}
    return render(request, "moderation/fair_play.html", context)


@require_safe
@never_cache
@login_required
def own_record(request: HttpRequest) -> HttpResponse:
    user = player(request)
    sanctions = Action.objects.sanctions().filter(subject=user).order_by("-pk")
    context = {
        "sanctions": sanctions.select_related("appeal").prefetch_related("sequels"),
        "ignored": user.ignored.order_by("search_key"),
    }
    return render(request, "moderation/own_record.html", context)


@require_POST
@login_required
def report(request: HttpRequest, user_id: int) -> HttpResponse:
    subject = get_object_or_404(User, pk=user_id)
    form = ReportForm(request.POST)
    if form.is_valid():
        offence, text = Offence(form.cleaned_data["offence"]), form.cleaned_data["text"]
        try:
            complaints.report(player(request), subject, offence, text)
        except ModerationRefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            done = _(
                "Thank you. A moderator will look at it, and you will hear if it leads to action."
            )
            return _player_actions(request, subject, done=done)
    return _player_actions(request, subject, report_form=form)


@require_POST
@login_required
def ignore(request: HttpRequest, user_id: int) -> HttpResponse:
    user = player(request)
    subject = get_object_or_404(User.objects.exclude(pk=user.pk), pk=user_id)
    if "stop" in request.POST:
        user.ignored.remove(subject)
        done = _("You no longer ignore %(nick)s.")
    elif user.ignored.count() >= MOST_IGNORED:
        done = _("Your list of ignored players is full, so %(nick)s was not added.")
    else:
        user.ignored.add(subject)
        done = _(
            "You will not see the chat of %(nick)s, and will not be seated together again. If you"
            " share a table now, you leave it as soon as no session is in play."
        )
    tables.keep_apart(user.pk, subject.pk, wanted=user.ignored.contains(subject))
    broadcast.refresh_user(user.pk)
    return _player_actions(request, subject, done=done % {"nick": subject.username})


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@login_required
def appeal(request: HttpRequest, action_id: int) -> HttpResponse:
    own = Action.objects.sanctions().filter(subject=player(request))
    sanction = get_object_or_404(own, pk=action_id)
    form = AppealForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            complaints.appeal(sanction, form.cleaned_data["text"])
        except ModerationRefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Your appeal is sent. The answer will appear here."))
            return redirect("moderation:own_record")
    elif not form.is_bound and (hasattr(sanction, "appeal") or sanction.is_undone):
        return redirect("moderation:own_record")
    return render(request, "moderation/appeal.html", {"sanction": sanction, "form": form})


@require_safe
@never_cache
@login_required
def notices(request: HttpRequest, at_table: bool = False) -> HttpResponse:
    """A page with a chat stays open for hours, and asks again when its account has changed."""
    return render(request, "site/notices.html", {"at_table": at_table})


@require_POST
@login_required
def read_notice(request: HttpRequest, notice_id: int) -> HttpResponse:
    for notice in Notice.objects.filter(user=player(request), pk=notice_id):
        if not notice.is_pinned:
            notice.delete()
    if "HX-Request" in request.headers:
        return HttpResponse()
    return redirect("moderation:own_record")


def no_shortcut(request: HttpRequest, target: str) -> HttpResponse:
    raise Http404


def _player_actions(request: HttpRequest, subject: User, **context: Any) -> HttpResponse:
    if "HX-Request" in request.headers:
        return render(
            request, "moderation/player_actions_box.html", {"subject": subject, **context}
        )
    if "done" in context:
        messages.success(request, context["done"])
        return redirect("moderation:own_record")
    return render(request, "moderation/report.html", {"subject": subject, **context})
