"""Choosing one's own mark."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST

from accounts.http import player
from accounts.limits import Limit, allow
from games.board.marks import Mark
from games.renaming import show_new_mark

# Each one redraws the player's table for everyone at it.
CHANGES = Limit("mark-changes", count=20, seconds=600)

SIGN_NAMES = {
    "auseklis": pgettext_lazy("mark", "Morning star"),
    "saule": pgettext_lazy("mark", "Sun"),
    "jumis": pgettext_lazy("mark", "Jumis"),
    "mara": pgettext_lazy("mark", "Māra's cross"),
    "zalktis": pgettext_lazy("mark", "Grass snake"),
    "laima": pgettext_lazy("mark", "Laima's broom"),
    "aka": pgettext_lazy("mark", "Well"),
    "austra": pgettext_lazy("mark", "Tree of dawn"),
    "meness": pgettext_lazy("mark", "Moon"),
    "udens": pgettext_lazy("mark", "Water"),
    "dievs": pgettext_lazy("mark", "Sky"),
    "usins": pgettext_lazy("mark", "Ūsiņš"),
    "kreici": pgettext_lazy("mark", "Clubs"),
    "piki": pgettext_lazy("mark", "Spades"),
    "erci": pgettext_lazy("mark", "Hearts"),
    "karavi": pgettext_lazy("mark", "Diamonds"),
}
TONE_NAMES = {
    1: pgettext_lazy("mark", "Red"),
    2: pgettext_lazy("mark", "Blue"),
    3: pgettext_lazy("mark", "Amber"),
    4: pgettext_lazy("mark", "Violet"),
    5: pgettext_lazy("mark", "Teal"),
    6: pgettext_lazy("mark", "Green"),
    7: pgettext_lazy("mark", "Brown"),
    8: pgettext_lazy("mark", "Pink"),
}


class MarkForm(forms.Form):
    sign = forms.ChoiceField(choices=SIGN_NAMES.items())
    tone = forms.TypedChoiceField(choices=TONE_NAMES.items(), coerce=int)


@require_POST
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    user, form = player(request), MarkForm(request.POST)
    if user.is_guest:
        messages.info(request, _("Sign up to choose your own mark."))
        return redirect("account_signup")
    if not form.is_valid():
        messages.error(request, _("Choose one of the signs and one of the colours."))
    elif not allow(CHANGES, user.pk):
        messages.error(request, _("You have changed your mark often. Try again in ten minutes."))
    else:
        user.mark = Mark(**form.cleaned_data).code
        user.save(update_fields=["mark"])
        show_new_mark(user)
        messages.success(request, _("Your mark is saved."))
    return redirect(reverse("settings", fragment="mark"))
