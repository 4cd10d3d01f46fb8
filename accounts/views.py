from typing import Any

from allauth.account import views
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.mfa.base.views import authenticate
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts import mail
from accounts.forms import DeleteAccountForm, RemovalForm
from accounts.guests import typed_name
from accounts.http import player
from accounts.limits import Limit, allow
from accounts.middleware import GUEST
from accounts.models import Owner
from accounts.own_data import (
    DeletionRefusedError,
    collect,
    delete_account,
    objection_to_deleting,
)

DOWNLOADS = Limit("own-data", count=10, seconds=3600)


class SignupView(views.SignupView):  # type: ignore[misc]
    def get_initial(self) -> Any:
        guest = self.request.META.get(GUEST)
        return super().get_initial() | {"username": typed_name(guest) if guest else ""}

    def get_context_data(self, **kwargs: Any) -> Any:
        return super().get_context_data(guest=self.request.META.get(GUEST), **kwargs)

    def form_valid(self, form: Form) -> Any:
        """Of two who send one nick together, the second gets the form back."""
        try:
            return super().form_valid(form)
        except ValidationError as error:
            form.add_error(None, error)
            return self.form_invalid(form)


class EmailView(views.EmailView):  # type: ignore[misc]
    def get_context_data(self, **kwargs: Any) -> Any:
        ours = {"removal": RemovalForm(player(self.request)), "sends_letters": mail.is_set_up()}
        return super().get_context_data(**ours, **kwargs)

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        """A confirmed address is the way back into the account, so it goes only by password."""
        confirmed = EmailAddress.objects.filter(user=request.user, verified=True)
        named = request.POST.get("email", "").lower() in confirmed.values_list("email", flat=True)
        form = RemovalForm(player(request), request.POST)
        if "action_remove" in request.POST and named and not form.is_valid():
            messages.error(request, str(form.errors["password"][0]))
            return redirect("account_email")
        response = super().post(request, *args, **kwargs)
        wants_letter = {"action_add", "action_send"} & request.POST.keys()
        if wants_letter and isinstance(response, HttpResponseRedirect):
            _explain_no_letter(request)
        return response


def _explain_no_letter(request: HttpRequest) -> None:
    """allauth says nothing when it holds a letter back."""
    if not mail.is_set_up():
        messages.info(request, _("The address is saved."))
    elif not mail.was_tried(request):
        messages.info(
            request,
            _("A letter went to this address a moment ago. You can ask for another in 3 minutes."),
        )


def reset_password(request: HttpRequest) -> Any:
    if mail.is_set_up():
        return views.password_reset(request)
    return render(request, "account/password_reset_by_operator.html", {"contact": Owner.contact()})


@login_required
def confirm_email(request: HttpRequest, key: str) -> Any:
    """Only for the account's owner, or whoever got a mistyped letter could confirm, then reset."""
    confirmation = EmailConfirmationHMAC.from_key(key)
    if confirmation and confirmation.email_address.user != request.user:
        messages.error(request, _("That link is for another account. Log in to it first."))
        return redirect("account_email")
    return views.confirm_email(request, key=key)


@sensitive_post_parameters()
def ask_for_code(request: HttpRequest) -> Any:
    """allauth takes a form with no code for a security key's, which the site does not offer."""
    if request.method == "POST" and "code" not in request.POST:
        return redirect(request.path)
    return authenticate(request)


@require_safe
@login_required
def to_settings(request: HttpRequest, part: str) -> HttpResponse:
    return redirect(reverse("settings", fragment=part))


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
    context = {"form": form, "objection": objection_to_deleting(player(request))}
    return render(request, "account/delete.html", context)
