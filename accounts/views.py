from typing import Any

from allauth.account import views
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts.forms import DeleteAccountForm
from accounts.http import player
from accounts.limits import Limit, allow
from accounts.own_data import DeletionRefusedError, collect, delete_account

DOWNLOADS = Limit("own-data", count=10, seconds=3600)


class SignupView(views.SignupView):  # type: ignore[misc]
    def form_valid(self, form: Form) -> Any:
        """Of two who send one nick together, the second gets the form back."""
        try:
            return super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)


@require_safe
@login_required
def own_data(request: HttpRequest) -> HttpResponse:
    return render(request, "account/own_data.html")


@require_safe
@never_cache
@login_required
def download(request: HttpRequest) -> HttpResponse:
    if not allow(DOWNLOADS, player(request).pk):
        return render(request, "429.html", status=429)
    return JsonResponse(
        collect(player(request)),
        json_dumps_params={"indent": 1, "ensure_ascii": False},
        headers={"Content-Disposition": content_disposition_header(True, "zole-data.json")},
    )


@sensitive_post_parameters()
@never_cache
@login_required
def delete(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(player(request), request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            delete_account(player(request).pk)
        except DeletionRefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            auth.logout(request)
            messages.success(request, _("Your account is deleted. Thank you for playing."))
            return redirect("home")
    return render(request, "account/delete.html", {"form": form})
