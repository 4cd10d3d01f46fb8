from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.http import player
from accounts.models import User
from moderation.admin.base import ReadOnlyAdmin
from moderation.casework import rulings
from moderation.casework.actions import ModerationRefusedError
from moderation.forms import text_field
from moderation.models import Action
from tournaments.models import Entrant, Tournament


class RulingForm(forms.Form):
    player = forms.ModelChoiceField(User.objects.none(), label=_("Player"), required=False)
    reason = text_field(
        _("Reason"), help_text=_("The player reads it, or everyone if you call the tournament off.")
    )

    def __init__(self, tournament: Tournament, data: Any) -> None:
        super().__init__(data)
        entrants = tournament.entrants.exclude(status=Entrant.Status.DISQUALIFIED)
        field = self.fields["player"]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = User.objects.filter(pk__in=entrants.values("user")).order_by("search_key")
        self.calls_off = bool(data and "call_off" in data)
        field.required = bool(data) and not self.calls_off


class TournamentAdmin(ReadOnlyAdmin):
    list_display = ["name", "starts_at", "stage", "organiser", "public"]
    list_filter = ["stage"]
    list_select_related = ["organiser"]
    ordering = ["-starts_at"]
    search_fields = []

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("moderation.view_case")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return super().get_queryset(request).filter(online=True)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (tournament := self.get_object(request, object_id)) is None:
            raise Http404
        moderator = player(request)
        form = RulingForm(tournament, request.POST if request.method == "POST" else None)
        if form.is_valid():
            reason = form.cleaned_data["reason"]
            try:
                if form.calls_off:
                    done = rulings.call_off(tournament, reason, moderator)
                else:
                    subject_id = form.cleaned_data["player"].pk
                    done = rulings.disqualify(tournament, subject_id, reason, moderator)
            except ModerationRefusedError as refusal:
                form.add_error(None, str(refusal))
            else:
                messages.success(request, str(done))
                return redirect(request.path)
        return self.page(
            request,
            "tournament",
            title=tournament.name,
            tournament=tournament,
            form=form,
            may_rule=rulings.may_rule(moderator, tournament),
            entries=Action.objects.filter(tournament=tournament).order_by("-pk"),
        )
