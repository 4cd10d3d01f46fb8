from typing import Any

from django import template
from django.contrib.auth.models import AnonymousUser

from accounts.models import User
from games import offers, tables, wording
from realtime.viewers import viewer_of

register = template.Library()


@register.simple_tag
def computer_game(user: User | AnonymousUser) -> dict[str, Any]:
    """What a page may offer of a game with the computer, and where the viewer sits now."""
    if not user.is_authenticated:
        return {}
    viewer = viewer_of(user)
    own_table = tables.state_at_own_table(user.pk) if viewer.table_code else None
    game = offers.computer_game(viewer, own_table)
    return {
        "why_not": game.refusal and wording.REFUSALS[game.refusal],
        "replaces_game": game.replaces_game,
        "table_code": viewer.table_code,
    }
