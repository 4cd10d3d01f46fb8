from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.http import player
from notifications.models import Notification
from notifications.sending import refresh_bells

SHOWN = 50


@require_safe
@never_cache
@login_required
def index(request: HttpRequest) -> HttpResponse:
    own = Notification.objects.filter(user=player(request))
    latest = list(own.current().select_related("sender").order_by("-pk")[:SHOWN])
    if latest and own.unread().filter(pk__lte=latest[0].pk).update(is_read=True):
        refresh_bells([player(request).pk])
    context = {"notifications": latest}
    return render(request, "notifications/index.html", context)


@require_safe
@never_cache
@login_required
def follow(request: HttpRequest, notification_id: int) -> HttpResponse:
    found = Notification.objects.filter(user=player(request), pk=notification_id)
    if (notification := found.first()) is None:
        return redirect("notifications:index")
    found.update(is_read=True)
    refresh_bells([notification.user_id])
    return redirect(notification.url)
