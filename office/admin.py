from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db import models
from django.forms import DateTimeField, DateTimeInput, Textarea
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from accounts.models import Owner
from moderation.admin.base import ReadOnlyAdmin
from office import announcing
from office.figures.charts import charts
from office.models import Announcement, Day, Error

PERIODS = ("30", "90", "365")
FALLBACK = _("A language that you leave empty shows the first text that you wrote.")


class PlainAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Django's own titles put the name into a sentence, where Latvian would decline it."""

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": capfirst(self.opts.verbose_name_plural)})

    def render_change_form(
        self, request: HttpRequest, context: Any, *args: Any, **more: Any
    ) -> Any:
        context |= {"title": capfirst(self.opts.verbose_name), "subtitle": None}
        context |= {"show_save_and_add_another": False, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **more)

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False


@admin.register(Owner)
class OwnerAdmin(PlainAdmin):
    formfield_overrides = {models.TextField: {"widget": Textarea({"rows": 4, "cols": 70})}}
    fieldsets = [
        (None, {"fields": ["name", "email", "details"]}),
        (
            _("Your addition to the terms"),
            {"fields": ["terms_lv", "terms_en", "terms_ru"], "description": FALLBACK},
        ),
        (
            _("Your addition to the privacy page"),
            {
                "fields": ["privacy_lv", "privacy_en", "privacy_ru"],
                "description": _("Name here the companies that host the site and carry its mail."),
            },
        ),
    ]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def get_object(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Owner:
        return Owner.objects.first() or Owner()

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:accounts_owner_change", Owner.ONLY)

    def response_change(self, request: HttpRequest, obj: Owner) -> HttpResponse:
        self.message_user(request, _("Saved."))
        return redirect("admin:index")


@admin.register(Announcement)
class AnnouncementAdmin(PlainAdmin):
    actions = None
    list_display = ["__str__", "kind", "starts_at", "ends_at"]
    ordering = ["-ends_at"]
    radio_fields = {"kind": admin.HORIZONTAL}
    formfield_overrides = {
        models.CharField: {"widget": Textarea({"rows": 2, "cols": 70})},
        models.DateTimeField: {
            "form_class": DateTimeField,
            "widget": DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M"),
        },
    }
    fieldsets = [
        (None, {"fields": ["kind", "starts_at", "ends_at"]}),
        (_("Text"), {"fields": ["text_lv", "text_en", "text_ru"], "description": FALLBACK}),
    ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        now = timezone.localtime().replace(second=0, microsecond=0)
        return {"starts_at": now, "ends_at": now + timedelta(days=1)}

    def save_model(self, request: HttpRequest, obj: Announcement, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if change:
            announcing.follow_change(obj)

    def delete_model(self, request: HttpRequest, obj: Announcement) -> None:
        announcing.take_back(obj)
        super().delete_model(request, obj)


@admin.register(Error)
class ErrorAdmin(PlainAdmin):
    list_display = ["title", "count", "first_at", "last_at"]
    fields = ["title", "count", "first_at", "last_at", "steps"]

    @admin.display(description=_("Where in the code"))
    def steps(self, error: Error) -> str:
        return format_html("<pre>{}</pre>", error.trace)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Day)
class DayAdmin(ReadOnlyAdmin):
    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        return redirect("admin:office_day_changelist")

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        period = asked if (asked := request.GET.get("days", "")) in PERIODS else PERIODS[0]
        days = list(Day.objects.order_by("-date")[: int(period)])[::-1]
        context = {
            "title": capfirst(self.opts.verbose_name),
            "charts": charts(days) if days else [],
            "periods": PERIODS,
            "period": period,
        }
        return render(
            request, "office/figures.html", self.admin_site.each_context(request) | context
        )
