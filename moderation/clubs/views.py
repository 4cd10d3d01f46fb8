from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from accounts.http import player
from clubs.access import Visit
from clubs.views.door import in_club
from moderation.casework.actions import ModerationRefusedError
from moderation.clubs import rulings
from moderation.forms import text_field


class ClubReportForm(forms.Form):
    text = text_field(_("What is wrong with it?"))


@login_required
@in_club
def report(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = ClubReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            rulings.report(player(request), visit.club, form.cleaned_data["text"])
        except ModerationRefusedError as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, _("Thank you. A moderator will look at the club."))
            return redirect(visit.club)
    context = {"visit": visit, "club": visit.club, "form": form}
    return render(request, "moderation/report_club.html", context)
