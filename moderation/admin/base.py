import re
from typing import Any, TypeVar

from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import capfirst

from accounts.nicks import search_key

Row = TypeVar("Row", bound=Model)

FILTER_LOOKUPS = ("exact", "gte", "lt", "isnull")
# Years further off overflow when the time zone is taken from them.
USUAL_YEAR = re.compile(r"(19|2[0-9])[0-9]{2}-")


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Rows about a `subject`, which not even a superuser adds, changes or deletes."""

    actions = None
    search_fields = ["subject__search_key"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        # Django's own title puts the name into a sentence, where Latvian would decline it.
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django would also filter by rows that point here, such as a case's evidence.
        field, _, kind = lookup.partition("__")
        if field.endswith("_at") and kind != "isnull" and not USUAL_YEAR.match(value):
            return False
        return field in self.list_filter and kind in FILTER_LOOKUPS and value.isprintable()

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Row], search_term: str
    ) -> tuple[QuerySet[Row], bool]:
        return super().get_search_results(request, queryset, search_key(search_term))

    def page(self, request: HttpRequest, name: str, **context: Any) -> HttpResponse:
        request.current_app = self.admin_site.name
        context = self.admin_site.each_context(request) | context
        return render(request, f"moderation/admin/{name}.html", context)
