from collections import Counter

from django.contrib import admin
from django.db.models import Count, Prefetch, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from training.models import FirstTry, Puzzle
from training.puzzles.wording import THEMES


class ThemeFilter(admin.SimpleListFilter):
    title = _("Theme")
    parameter_name = "theme"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [(theme.value, str(name)) for theme, name in THEMES.items()]

    def queryset(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
        return puzzles.filter(theme=self.value()) if self.value() else puzzles


@admin.register(Puzzle)
class PuzzleAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """The most flagged come first. Days are not in the admin, as they hold today's cards."""

    list_display = ["__str__", "subject", "rating", "tries", "complaints", "retired_at"]
    list_filter = [("retired_at", admin.EmptyFieldListFilter), ThemeFilter]
    fields = readonly_fields = ("subject", "rating", "tries", "complaints", "retired_at")
    actions = ["retire", "bring_back"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Puzzle]:
        flagged = Prefetch("first_tries", FirstTry.objects.exclude(complaint=""))
        flags = Count("first_tries", filter=Q(first_tries__complaint__gt=""))
        puzzles = Puzzle.objects.alias(flags=flags, is_retired=Q(retired_at__isnull=False))
        return puzzles.prefetch_related(flagged).order_by("is_retired", "-flags", "pk")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Puzzle | None = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: Puzzle, form: object, change: bool) -> None:
        """No field can be edited, and saving the row would undo a solver's effect on its rating."""

    @admin.display(description=_("Theme"), ordering="theme")
    def subject(self, puzzle: Puzzle) -> str:
        return str(THEMES[puzzle.find.theme])

    @admin.display(description=_("Flags"))
    def complaints(self, puzzle: Puzzle) -> str:
        counts = Counter(each.get_complaint_display() for each in puzzle.first_tries.all())
        return "; ".join(f"{complaint}: {number}" for complaint, number in counts.most_common())

    @admin.action(description=_("Retire the chosen puzzles"), permissions=["change"])
    def retire(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        for puzzle in puzzles.filter(retired_at=None):
            Puzzle.objects.filter(pk=puzzle.pk).update(retired_at=timezone.now())
            self.log_change(request, puzzle, "Retired.")

    @admin.action(
        description=_("Keep the chosen puzzles, and clear their flags"), permissions=["change"]
    )
    def bring_back(self, request: HttpRequest, puzzles: QuerySet[Puzzle]) -> None:
        for puzzle in puzzles:
            Puzzle.objects.filter(pk=puzzle.pk).update(retired_at=None)
            FirstTry.objects.filter(puzzle=puzzle).exclude(complaint="").update(complaint="")
            self.log_change(request, puzzle, "Kept, with its flags cleared.")
