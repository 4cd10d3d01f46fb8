"""The two opponents, who answer everyone alike."""

import hmac

from games.bots import pool
from games.bots.decisions import choices_made
from games.bots.judgement import Choice, choice_of
from games.engine import Deal, seat_view
from games.thinking import release_connection
from training.models import SEPARATOR, DailyDeal, Reply


def history_of(deal: Deal) -> str:
    return SEPARATOR.join(choices_made(deal))


def reply(row: DailyDeal, deal: Deal) -> Choice:
    """What `strong` does here. Stored, as a later release may think otherwise. Raises PoolError."""
    if len(moves := deal.legal_moves()) == 1:
        return choice_of(moves)
    history = history_of(deal)
    if stored := row.replies.filter(history=history).first():
        return stored.choice
    choice = strong_choice(row.day.seed, deal)
    return Reply.objects.get_or_create({"choice": choice}, deal=row, history=history)[0].choice


def strong_choice(secret: str, deal: Deal) -> Choice:
    """Seeded by the day's secret and the seat's view, and so by no hidden card."""
    view = seat_view(deal, deal.turn)
    seed = hmac.digest(secret.encode(), repr(view).encode(), "sha256").hex()
    release_connection()
    return choice_of(pool.think_fully_sync(view, seed))
