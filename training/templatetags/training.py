"""What other apps' pages show of the course, the daily deals, challenges, puzzles and insights."""

from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone
from django.utils.formats import number_format

from accounts.models import User
from games import wording
from games.bots import Level
from games.glossary import GLOSSARY, Word
from games.models import Session
from training.challenges import results
from training.daily import boards, days
from training.insights import costliest
from training.models import Puzzle, SetEntry, Solver
from training.puzzles.wording import THEMES
from training.sets.dealing import DEALS_A_DAY

register = template.Library()

HISTORY_DAYS = 10
CHALLENGES_SHOWN = 3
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


@register.filter
def word_names(words: list[Word]) -> str:
    return ", ".join(str(GLOSSARY[word].name).lower() for word in words)


@register.inclusion_tag("training/cards/todays_deals.html")
def todays_deals(user: User | AnonymousUser) -> dict[str, Any]:
    entry = SetEntry.objects.filter(
        user=user.pk or 0, deal_set__day__date=timezone.localdate()
    ).first()
    return {
        "entry": entry,
        "deals": [entry is not None and n < len(entry.scores) for n in range(DEALS_A_DAY)],
        "streak": boards.streak(user.pk),
    }


@register.simple_tag
def todays_puzzle() -> Puzzle | None:
    return Puzzle.objects.of_the_day(timezone.localdate())


@register.inclusion_tag("training/cards/puzzle_of_the_day.html")
def puzzle_of_the_day(on_puzzles_page: bool = False) -> dict[str, Any]:
    puzzle = todays_puzzle()
    if puzzle is None:
        return {}
    find = puzzle.find
    return {
        "puzzle_id": puzzle.pk,
        "theme": THEMES[find.theme],
        "hand": find.deal.hand(find.hand),
        "on_puzzles_page": on_puzzles_page,
    }


@register.inclusion_tag("training/cards/history.html")
def training_history(subject: User) -> dict[str, Any]:
    ranked = days.entries_of(subject).filter(is_ranked=True, finished_at__isnull=False)
    entries = list(ranked.reverse()[:HISTORY_DAYS])
    permilles = boards.results_of(entries)
    return {
        "days": [(entry.deal_set.day.date, permilles[entry.pk]) for entry in entries],
        "streak": boards.streak(subject.pk),
        "solver": Solver.objects.filter(user=subject).first(),
    }


@register.inclusion_tag("training/cards/challenges.html")
def challenges_card(user: User | AnonymousUser) -> dict[str, Any]:
    shown = list(results.waiting_for(user.pk)[:CHALLENGES_SHOWN]) if user.pk else []
    return {"challenges": shown, "user": user}


@register.simple_tag
def judged_session(user: User, session: Session) -> dict[str, Any] | None:
    """None while some of its deals have yet to be judged."""
    if costliest.waiting(user, session).exists():
        return None
    return {"costly": costliest.of_session(user, session)}
