from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.forms import RemovalForm
from accounts.http import player
from accounts.own_data import linked_logins


@sensitive_post_parameters()
@never_cache
@login_required
def linked(request: HttpRequest) -> HttpResponse:
    """The Google accounts that open this one. With a password, the player can do without them."""
    user = player(request)
    form = RemovalForm(user, request.POST if request.method == "POST" else None)
    if user.has_usable_password() and form.is_valid():
        for login in linked_logins(user):
            login.delete()
        messages.success(request, _("Only your password opens your account now."))
        return redirect("settings")
    context = {"form": form, "logins": linked_logins(user)}
    return render(request, "socialaccount/linked.html", context)


def not_offered(request: HttpRequest) -> HttpResponse:
    raise Http404
