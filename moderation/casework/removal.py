"""Taking a player's chat lines off show. They stay in a case, and an undoing puts them back."""

from collections.abc import Collection

from django.db.models import Q, QuerySet

from games import chat
from games.models import ChatLine
from moderation.casework import cases
from moderation.models import Action, Case
from moderation.terms import BANS, Source

LINES_OFFERED = 20
LINES_QUOTED = 100


def removable(case: Case) -> list[ChatLine]:
    """The player's last lines, of those that anyone can read or that the case quotes."""
    seen = Q(table=None) | Q(table__private=False) | Q(pk__in=case.quotes.values("line"))
    return list(_on_show(case.subject_id).filter(seen).order_by("-pk")[:LINES_OFFERED])


def due_to_go(action: Action, chosen: Collection[int]) -> QuerySet[ChatLine]:
    """The chosen lines, and with a ban that a person gave, all that stand in the lobby."""
    going = Q(pk__in=chosen)
    if action.measure in BANS and action.source != Source.AUTOMATIC:
        going |= Q(table=None)
    return _on_show(action.subject_id).filter(going)


def remove(lines: QuerySet[ChatLine], action: Action) -> None:
    assert action.case is not None
    cases.quote(action.case, lines.order_by("-pk")[:LINES_QUOTED])
    chat.set_removed(lines, action.pk)


def put_back(action: Action) -> None:
    """Call it once the action is undone. A later ban keeps the lines that it would have taken."""
    lines = ChatLine.objects.filter(author=action.subject_id, removed_by=action.pk)
    bans = Action.objects.standing().filter(subject=action.subject_id, measure__in=BANS)
    for ban in bans.exclude(source=Source.AUTOMATIC).order_by("pk"):
        lines.filter(table=None, at__lte=ban.at).update(removed_by=ban.pk)
    chat.set_removed(lines, None)


def _on_show(author_id: int) -> QuerySet[ChatLine]:
    return ChatLine.objects.filter(author=author_id, news="", removed_by=None)
