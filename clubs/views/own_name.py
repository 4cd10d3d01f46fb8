"""Where anyone has their say over their name."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.http import player
from accounts.limits import asker
from clubs.access import Visit
from clubs.forms import NameChoiceForm
from clubs.models import Claim, Club
from clubs.roster import names
from clubs.views.door import posted_with, show
from tournaments.real.views.door import reporting_on_page, reporting_to


@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    """Also in a hidden or closed club, whose events' pages still have the names."""
    club, user_id = get_object_or_404(Club, code=code), request.user.pk or 0
    own, back = club.roster.filter(user=user_id).first(), redirect("clubs:own_name", code)
    if (deed := request.POST.get("do")) and user_id:
        with reporting_on_page(request):
            if deed == "untie":
                names.untie(club, user_id)
            elif own and deed in ("hide", "show"):
                names.set_own_hidden(own, deed == "hide")
        return back
    on_show = names.on_show(club)
    claiming = NameChoiceForm(posted_with(request, "claim"), on_show, auto_id="claim_%s")
    hiding = NameChoiceForm(posted_with(request, "ask"), on_show, auto_id="hide_%s")
    if claiming.is_valid():
        with reporting_to(claiming):
            names.claim(club, claiming.cleaned_data["entry"], player(request))
            return back
    if hiding.is_valid():
        with reporting_to(hiding):
            names.ask_to_hide(club, hiding.cleaned_data["entry"], asker(request))
            told = _(
                "The organisers have your request. Without an answer, the name goes in a week."
            )
            messages.success(request, told)
            return back
    claim = Claim.objects.filter(entry__club=club, user=user_id).select_related("entry").first()
    context = {"own": own, "claim": claim, "claiming": claiming, "hiding": hiding}
    return show(request, Visit.of(request.user, club), "own_name", has_names=on_show, **context)
