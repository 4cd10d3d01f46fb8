from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.http import player
from notifications.models import PushChoices
from notifications.push import subscriptions
from notifications.push.forms import ChoicesForm, SubscriptionForm


@require_safe
@never_cache
def worker(request: HttpRequest) -> HttpResponse:
    """At the site's root, as a service worker reaches only the addresses under its own."""
    return render(request, "notifications/worker.js", content_type="text/javascript")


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
    return redirect("notifications:index")


@require_POST
@login_required
def unsubscribe(request: HttpRequest) -> HttpResponse:
    subscriptions.of_this_browser(request).delete()
    return redirect("notifications:index")


@require_POST
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    if (form := ChoicesForm(request.POST)).is_valid():
        PushChoices.objects.update_or_create(form.cleaned_data, user=player(request))
        messages.success(request, _("Your choices are saved."))
    else:
        messages.error(request, _("Choose among the offered kinds and hours."))
    return redirect("notifications:index")
