from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from accounts.http import player
from moderation import access
from moderation.admin.base import ReadOnlyAdmin
from moderation.admin.forms import ReasonForm
from moderation.casework import actions
from moderation.models import Action
from moderation.terms import ANNULMENTS, BANS, Measure

Sequel = Callable[[Action, str, actions.Actor], Action]


class ActionAdmin(ReadOnlyAdmin):
    list_display = ["subject", "measure", "at", "offence", "decided_by", "reason"]
    list_filter = ["measure", "source", "offence"]
    list_select_related = ["subject", "moderator"]
    ordering = ["-pk"]

    @admin.display(description=_("Decided by"))
    def decided_by(self, action: Action) -> str:
        return str(action.moderator or action.get_source_display())

    def get_queryset(self, request: HttpRequest) -> QuerySet[Action]:
        # The reason for a dismissal is not meant for the accused, and may name who reported.
        own = Q(subject=player(request)) & ~Q(measure=Measure.CALL_OFF)
        return super().get_queryset(request).exclude(own)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.sequel_view)
        undo = {"act": actions.undo, "title": _("Undo the decision")}
        uphold = {"act": actions.uphold, "title": _("Reject the appeal")}
        return [
            path("<int:pk>/undo/", view, undo, name="moderation_action_undo"),
            path("<int:pk>/uphold/", view, uphold, name="moderation_action_uphold"),
            *super().get_urls(),
        ]

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if request.method == "POST" or not self.has_view_permission(request):
            raise PermissionDenied
        if (action := self.get_object(request, object_id)) is None:
            raise Http404
        may_decide = access.may_decide(player(request))
        entry = action.target or action
        return self.page(request, "entry", title=str(entry), entry=entry, may_decide=may_decide)

    def sequel_view(self, request: HttpRequest, pk: int, act: Sequel, title: str) -> HttpResponse:
        target = get_object_or_404(Action, pk=pk)
        access.check_may_act(player(request), target.subject_id, target.case)
        form = ReasonForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                done = act(
                    target, form.cleaned_data["reason"], actions.as_moderator(player(request))
                )
            except actions.ModerationRefusedError as refusal:
                form.add_error(None, str(refusal))
            else:
                messages.success(request, str(done))
                return redirect("admin:index")
        effect = None
        if act is actions.undo and target.can_be_undone and target.measure in ANNULMENTS | BANS:
            effect = actions.preview_undo(target)
        return self.page(request, "sequel", title=title, entry=target, form=form, effect=effect)
