from typing import Any

from django import template

from accounts.models import User
from games.board.marks import mark_of
from ratings.pages.own_mark import SIGN_NAMES, TONE_NAMES

register = template.Library()


@register.simple_tag
def mark_choices(user: User) -> dict[str, Any]:
    own = mark_of(user.pk, user.mark)
    return {"own": own, "signs": SIGN_NAMES.items(), "tones": TONE_NAMES.items()}
