from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.http import player
from clubs.forms import TitleField
from clubs.models.clubs import NAME_LENGTH
from moderation import access
from moderation.admin.base import ReadOnlyAdmin, Row
from moderation.casework.actions import ModerationRefusedError
from moderation.clubs import rulings
from moderation.forms import text_field
from moderation.models import Action
from moderation.terms import OF_CLUBS, Measure


class ClubRulingForm(forms.Form):
    measure = forms.TypedChoiceField(choices=[(one, one) for one in OF_CLUBS], coerce=Measure)
    name = TitleField(
        label=_("A new name, if you rename it"), max_length=NAME_LENGTH, required=False
    )
    reason = text_field(_("Reason"), help_text=_("The club's members read it."))

    def clean_name(self) -> str:
        if self.cleaned_data.get("measure") != Measure.RENAME_CLUB:
            return ""
        if not self.cleaned_data["name"]:
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        return str(self.cleaned_data["name"])


class ClubAdmin(ReadOnlyAdmin):
    list_display = ["name", "town", "founded_at", "hidden", "closed"]
    list_filter = ["hidden", "closed"]
    ordering = ["-pk"]
    search_fields = ["name", "town"]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("moderation.view_case")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        # As typed, since a club has no search key.
        return super(ReadOnlyAdmin, self).get_search_results(request, queryset, search_term)

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (club := self.get_object(request, object_id)) is None:
            raise Http404
        moderator = player(request)
        form = ClubRulingForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                done = rulings.rule(club, moderator=moderator, **form.cleaned_data)
            except ModerationRefusedError as refusal:
                form.add_error(None, str(refusal))
            else:
                messages.success(request, f"{club}: {done.get_measure_display()}")
                return redirect(request.path)
        may_rule = rulings.may_rule(moderator, club)
        reports = rulings.open_reports(club).filter(case__in=access.visible_cases(moderator))
        return self.page(
            request,
            "club",
            title=club.name,
            club=club,
            form=form,
            may_decide=may_rule,
            reports=reports.select_related("reporter") if may_rule else (),
            entries=Action.objects.filter(club_ruling__club=club).order_by("-pk"),
        )
