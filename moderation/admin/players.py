"""The list of players, and each one's page. Neither shows an e-mail address or a table's code."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from accounts.adapter import AccountAdapter
from accounts.http import player
from accounts.models import User
from games.access import visible_sessions
from moderation import access
from moderation.admin import dossier
from moderation.admin.base import ReadOnlyAdmin
from moderation.admin.forms import OpenCaseForm, ReasonForm
from moderation.casework import actions
from moderation.models import Evidence
from moderation.terms import Measure, Offence

SESSIONS_SHOWN = 20
CASES_SHOWN = 20


class RenamingForm(ReasonForm):
    new_nick = forms.CharField(label=_("New nick"), max_length=150)
    seen = forms.IntegerField(widget=forms.HiddenInput)
    field_order = ["new_nick", "reason"]

    def __init__(self, subject: User, data: Any = None) -> None:
        initial = {"new_nick": f"Spēlētājs{subject.pk}", "seen": actions.last_entry(subject.pk)}
        super().__init__(data, initial=initial)
        self.subject = subject
        self.fields["reason"].help_text = _("The player will read it. The old nick still logs in.")
        if subject.is_guest:
            del self.fields["new_nick"]

    def clean_new_nick(self) -> str:
        return AccountAdapter().clean_username(self.cleaned_data["new_nick"])

    def decision(self) -> actions.Decision:
        return actions.Decision(
            self.subject.pk, Measure.RENAME, Offence.SWEARING, **self.cleaned_data
        )


class Kind(admin.SimpleListFilter):
    title, parameter_name = _("Account"), "kind"
    CONDITIONS = {
        "members": {"is_guest": False},
        "guests": {"is_guest": True},
        "staff": {"is_staff": True},
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("members", _("Members")), ("guests", _("Guests")), ("staff", _("Moderators"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> QuerySet[User]:
        return queryset.filter(**self.CONDITIONS.get(self.value() or "", {}))


class PlayerAdmin(ReadOnlyAdmin):
    list_display = ["nick", "joined", "standing"]
    list_filter = [Kind]
    ordering = ["-pk"]
    search_fields = ["search_key"]

    @admin.display(description=_("Nick"), ordering="search_key")
    def nick(self, user: User) -> str:
        return user.username

    @admin.display(description=_("Account created"), ordering="date_joined")
    def joined(self, user: User) -> Any:
        return user.date_joined

    @admin.display(description=_("Account"))
    def standing(self, user: User) -> str:
        labels = [
            (_("deleted"), not user.is_active),
            (_("guest"), user.is_guest),
            (_("owner"), user.is_superuser),
            (_("moderator"), user.is_staff and not user.is_superuser),
            (_("ban in force"), user.is_banned),
        ]
        return ", ".join(str(label) for label, applies in labels if applies)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == Kind.parameter_name

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("moderation.view_case")

    def change_view(
        self, request: HttpRequest, object_id: str, *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        if (subject := self.get_object(request, object_id)) is None:
            raise Http404
        if request.method != "POST":
            return self._player_page(request, subject, RenamingForm(subject))
        if not subject.is_active:
            raise PermissionDenied
        if "role" in request.POST:
            return self._appoint(request, subject)
        return self._rename(request, subject)

    def _appoint(self, request: HttpRequest, subject: User) -> HttpResponse:
        if not _may_appoint(player(request), subject):
            raise PermissionDenied
        if request.POST["role"] == "moderator":
            access.grant(subject)
            done = _("%(nick)s is now a moderator, and finds these pages in the account's menu.")
        else:
            access.revoke(subject)
            done = _("%(nick)s is no longer a moderator.")
        messages.success(request, done % {"nick": subject})
        return redirect(request.path)

    def _rename(self, request: HttpRequest, subject: User) -> HttpResponse:
        access.check_may_act(player(request), subject.pk, None)
        form = RenamingForm(subject, request.POST)
        if not form.is_valid():
            return self._player_page(request, subject, form)
        try:
            action = actions.decide(form.decision(), actions.as_moderator(player(request)))
        except actions.ModerationRefusedError as refusal:
            messages.error(request, str(refusal))
            subject.refresh_from_db()
            typed = request.POST.copy()
            typed["seen"] = str(actions.last_entry(subject.pk))
            return self._player_page(request, subject, RenamingForm(subject, typed))
        messages.success(request, str(action))
        return redirect(request.path)

    def _player_page(self, request: HttpRequest, subject: User, form: RenamingForm) -> HttpResponse:
        moderator = player(request)
        if subject == moderator:
            return self.page(request, "own_page", title=subject.username)
        cases = access.visible_cases(moderator).filter(subject=subject)
        named = Evidence.objects.filter(case__in=cases, accomplice__isnull=False)
        seats = subject.participations.select_related("session").order_by("-session")
        shown = list(seats.prefetch_related("session__participants__user")[:SESSIONS_SHOWN])
        sheets = visible_sessions(moderator).filter(pk__in=[seat.session_id for seat in shown])
        return self.page(
            request,
            "player_page",
            title=subject.username,
            standing=self.standing(subject),
            cases=cases.order_by("-opened_at")[:CASES_SHOWN],
            seats=shown,
            open_sheets=set(sheets.values_list("pk", flat=True)),
            form=form,
            open_form=OpenCaseForm(initial={"nick": subject.username}),
            may_decide=access.may_decide(moderator),
            may_appoint=_may_appoint(moderator, subject),
            **dossier.summary(subject, set(named.values_list("accomplice", flat=True))),
        )


def _may_appoint(user: User, subject: User) -> bool:
    is_member = subject.is_active and not subject.is_guest
    return user.is_superuser and is_member and not subject.is_superuser
