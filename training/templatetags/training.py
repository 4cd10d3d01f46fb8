"""What other apps' pages show of the daily deals and the puzzles."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from django.utils.formats import number_format

from accounts.models import User
from games import wording
from games.bots import Level
from training.daily import boards
from training.daily.dealing import DEALS_A_DAY
from training.models import DailyEntry, Puzzle, Solver
from training.puzzles.wording import THEMES

register = template.Library()

HISTORY_DAYS = 10
# In thousandths of a deal's matchpoints.
GOOD, POOR = 600, 400


@register.filter
def percent(permille: int) -> str:
    return number_format(permille / 10, decimal_pos=1)


@register.filter
def grade(permille: int) -> str:
    return "good" if permille >= GOOD else "poor" if permille <= POOR else "fair"


@register.filter
def square(permille: int) -> str:
    return {"good": "🟩", "fair": "🟨", "poor": "🟥"}[grade(permille)]


@register.filter
def level_name(level: Level) -> object:
    return wording.LEVELS[level]


@register.inclusion_tag("training/cards/todays_deals.html")
def todays_deals(user: User | AnonymousUser) -> dict[str, Any]:
    entry = DailyEntry.objects.filter(user=user.pk or 0, day__date=timezone.localdate()).first()
    return {
        "entry": entry,
        "deals": [entry is not None and n < len(entry.scores) for n in range(DEALS_A_DAY)],
        "streak": boards.streak(user.pk),
    }


@register.inclusion_tag("training/cards/puzzle_of_the_day.html")
def puzzle_of_the_day() -> dict[str, Any]:
    puzzle = Puzzle.objects.of_the_day(timezone.localdate())
    if puzzle is None:
        return {}
    find = puzzle.find
    return {"puzzle_id": puzzle.pk, "theme": THEMES[find.theme], "hand": find.deal.hand(find.hand)}


@register.inclusion_tag("training/cards/history.html")
def training_history(subject: User) -> dict[str, Any]:
    ranked = subject.daily_entries.filter(is_ranked=True, finished_at__isnull=False)
    entries = list(ranked.select_related("day").order_by("-day__date")[:HISTORY_DAYS])
    results = boards.results_of(entries)
    return {
        "days": [(entry.day.date, results[entry.pk]) for entry in entries],
        "streak": boards.streak(subject.pk),
        "solver": Solver.objects.filter(user=subject).first(),
    }
