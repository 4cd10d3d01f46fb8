"""The operator's series. Moderators' rulings on tournaments are in `moderation.admin`."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from tournaments.models import Series
from tournaments.online import series


@admin.register(Series)
class SeriesAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    actions = None
    list_display = ["name", "weekday", "time", "rounds", "deals", "active"]
    fields = [
        *("name", "active", "weekday", "time", "rounds", "deals", "minutes"),
        *("rules", "stakes", "pace", "rated"),
    ]

    def save_model(self, request: HttpRequest, obj: Series, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        series.take_back_unentered(obj)
        series.announce_next()

    def delete_model(self, request: HttpRequest, obj: Series) -> None:
        series.take_back_unentered(obj)
        super().delete_model(request, obj)
