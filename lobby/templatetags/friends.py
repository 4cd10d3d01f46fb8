from typing import Any

from django import template

from accounts.models import User
from games import tables
from games.models import Session
from lobby.company import friends, invitations
from lobby.company.friends import Relation
from realtime.viewers import viewer_of

register = template.Library()


@register.inclusion_tag("lobby/friends/button.html", takes_context=True)
def friend_button(context: template.Context, other: User) -> dict[str, Any]:
    user = context["user"]
    relation = friends.relation(user, other) if user.is_authenticated else Relation.NONE
    return {"other": other, "relation": relation}


@register.inclusion_tag("lobby/friends/company.html", takes_context=True)
def session_company(context: template.Context, session: Session) -> dict[str, Any]:
    """For someone who played it: whom they could add as a friend, and invite again."""
    user, players = context["user"], session.participants.select_related("user")
    if not user.is_authenticated or all(each.user != user for each in players):
        return {}
    others = [(each.user, friends.relation(user, each.user)) for each in players if each.user]
    return {
        "session": session,
        "others": [pair for pair in others if pair[1] is not Relation.NONE],
        "may_play_again": may_play_again(context, session),
    }


@register.simple_tag(takes_context=True)
def may_play_again(context: template.Context, session: Session) -> bool:
    user = context["user"]
    if not (session.ended_at and invitations.invitable_from(session, user).exists()):
        return False
    # The lobby has worked it out already.
    if "may_invite" in context:
        return bool(context["may_invite"])
    return not invitations.refusal_to_invite(viewer_of(user), tables.state_at_own_table(user.pk))
