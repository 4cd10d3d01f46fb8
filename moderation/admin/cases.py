from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from accounts.http import player
from accounts.models import User
from moderation import access
from moderation.admin import dossier
from moderation.admin.base import ReadOnlyAdmin
from moderation.admin.forms import LENGTHS, VERBS, DecisionForm, OpenCaseForm
from moderation.casework import actions, cases
from moderation.models import Case
from moderation.terms import ANNULMENTS, BANS, TIMED, Offence


class CaseAdmin(ReadOnlyAdmin):
    list_display = ["subject", "offence", "severity", "opened_at", "closed_at"]
    list_filter = ["offence", "closed_at"]
    list_select_related = ["subject"]
    ordering = ["-opened_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return access.visible_cases(player(request))

    def get_urls(self) -> list[URLPattern]:
        opening = self.admin_site.admin_view(self.open_view)
        return [path("open/", opening, name="moderation_case_open"), *super().get_urls()]

    def open_view(self, request: HttpRequest) -> HttpResponse:
        """For something that a moderator saw for themselves."""
        if not access.may_decide(player(request)):
            raise PermissionDenied
        form = OpenCaseForm(request.POST if request.method == "POST" else None)
        if not form.is_valid():
            return self.page(request, "open_case", title=_("Open a case"), open_form=form)
        subject = form.cleaned_data["nick"]
        access.check_may_act(player(request), subject.pk, None)
        with transaction.atomic():
            return redirect(cases.open_case(subject.pk, Offence(form.cleaned_data["offence"])))

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (case := self.get_object(request, object_id)) is None:
            raise Http404
        if request.method != "POST":
            initial = {"offence": case.offence, "seen": actions.last_entry(case.subject_id)}
            return self._case_page(request, case, DecisionForm(case, initial=initial))
        access.check_may_act(player(request), case.subject_id, case)
        if case.offence == Offence.APPEAL:
            # It is answered by undoing or upholding the decision, never just closed.
            raise PermissionDenied
        form = DecisionForm(case, request.POST)
        if not form.is_valid() or "back" in request.POST:
            return self._case_page(request, case, form)
        if "confirm" not in request.POST:
            return self._confirmation(request, case, form)
        return self._decide(request, case, form)

    def _decide(self, request: HttpRequest, case: Case, form: DecisionForm) -> HttpResponse:
        try:
            action = actions.decide(form.decision(), actions.as_moderator(player(request)))
        except actions.ModerationRefusedError as refusal:
            messages.error(request, str(refusal))
            typed = request.POST.copy()
            typed["seen"] = str(actions.last_entry(case.subject_id))
            return self._case_page(request, case, DecisionForm(case, typed))
        messages.success(request, str(action))
        return redirect("admin:index")

    def _case_page(self, request: HttpRequest, case: Case, form: DecisionForm) -> HttpResponse:
        moderator = player(request)
        return self.page(
            request,
            "case",
            title=str(case),
            form=form,
            verbs=VERBS,
            may_decide=access.may_decide(moderator),
            **dossier.dossier(case, moderator),
        )

    def _confirmation(self, request: HttpRequest, case: Case, form: DecisionForm) -> HttpResponse:
        decision = form.decision()
        measure = decision.measure
        return self.page(
            request,
            "confirm",
            title=f"{VERBS[measure]}: {case.subject}",
            case=case,
            form=form,
            decision=decision,
            bans=measure in BANS,
            length=LENGTHS[form.cleaned_data["length"]][0] if measure in TIMED else None,
            lines=[line for line in form.removable if line.pk in decision.lines],
            accomplices=User.objects.filter(pk__in=actions.accomplices(decision)),
            effect=actions.preview(decision) if measure in ANNULMENTS else None,
        )
