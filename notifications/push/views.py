from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.http import player
from notifications.models import PushChoices
from notifications.push import keys, subscriptions
from notifications.push.forms import ChoicesForm, SubscriptionForm


@require_safe
@never_cache
def worker(request: HttpRequest) -> HttpResponse:
    """At the site's root, as a service worker reaches only the addresses under its own."""
    return render(request, "notifications/worker.js", content_type="text/javascript")


@require_safe
@never_cache
def renewal(request: HttpRequest) -> HttpResponse:
    """What the service worker needs to subscribe anew, if this login has asked for pushes."""
    if not (request.user.is_authenticated and subscriptions.is_wanted(request)):
        return HttpResponse(status=204)
    return JsonResponse({"key": keys.public_key(), "token": get_token(request)})


@require_POST
@login_required
def subscribe(request: HttpRequest) -> HttpResponse:
    form = SubscriptionForm(request.POST)
    if player(request).is_guest:
        messages.error(request, _("Sign up to get notifications on this device."))
    elif form.is_valid():
        subscriptions.subscribe(request, **form.cleaned_data)
    else:
        messages.error(request, str(next(iter(form.errors.values()))[0]))
    return _to_settings()


@require_POST
@login_required
def unsubscribe(request: HttpRequest) -> HttpResponse:
    subscriptions.unsubscribe(request)
    return _to_settings()


@require_POST
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    if not (form := ChoicesForm(request.POST)).is_valid():
        return render(request, "notifications/push_refused.html", {"form": form})
    PushChoices.objects.update_or_create(form.cleaned_data, user=player(request))
    messages.success(request, _("Your choices are saved."))
    return _to_settings()


def _to_settings() -> HttpResponse:
    return redirect(reverse("settings", fragment="push"))
