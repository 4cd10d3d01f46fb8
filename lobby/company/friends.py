"""Asking for a friendship, answering, and ending one."""

from enum import StrEnum

from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from lobby.models import Friendship
from notifications.sending import notify, withdraw

MOST_FRIENDS = 500
REQUESTS = Limit("friend-requests", count=30, seconds=24 * 3600)
REQUESTS_TO_ONE = Limit("friend-requests-to-one", count=2, seconds=7 * 24 * 3600)


class CompanyRefusedError(Exception):
    """With the reason in the player's language."""


class Relation(StrEnum):
    # No request is possible.
    NONE = "none"
    STRANGERS = "strangers"
    SENT = "sent"
    RECEIVED = "received"
    FRIENDS = "friends"


class Wish(StrEnum):
    """What a button says that it does."""

    ASK = "ask"
    ACCEPT = "accept"
    DECLINE = "decline"
    TAKE_BACK = "take_back"
    END = "end"


_ENDS = {Wish.DECLINE: Relation.RECEIVED, Wish.TAKE_BACK: Relation.SENT, Wish.END: Relation.FRIENDS}


def relation(user: User, other: User) -> Relation:
    """As `user` sees it. Being ignored does not show."""
    are_members = all(each.is_active and not each.is_guest for each in (user, other))
    if user == other or not are_members or user.ignored.contains(other):
        return Relation.NONE
    rows = dict(_between(user.pk, other.pk).values_list("user", "accepted"))
    if any(rows.values()):
        return Relation.FRIENDS
    if other.pk in rows:
        return Relation.RECEIVED
    if user.pk in rows:
        return Relation.SENT
    return Relation.NONE if user.is_banned else Relation.STRANGERS


@transaction.atomic
def grant(wish: Wish, user: User, other: User) -> None:
    """Only if things still stand as the button's page showed them. Raises CompanyRefusedError."""
    standing = relation(*_locked(user.pk, other.pk))
    if wish is Wish.ASK or (wish, standing) == (Wish.ACCEPT, Relation.RECEIVED):
        befriend(user, other)
    elif wish is Wish.ACCEPT:
        if standing is not Relation.FRIENDS:
            raise CompanyRefusedError(_("This request is no longer there."))
    elif standing in (_ENDS[wish], Relation.NONE):
        end(user.pk, other.pk)
    elif standing is Relation.FRIENDS:
        raise CompanyRefusedError(_("The request was accepted meanwhile, and you are friends."))


@transaction.atomic
def befriend(user: User, other: User) -> None:
    """Ask, or accept if the other has asked. Raises CompanyRefusedError."""
    standing = relation(*_locked(user.pk, other.pk))
    if standing is Relation.NONE:
        raise CompanyRefusedError(_("You cannot add this player as a friend."))
    if standing in (Relation.SENT, Relation.FRIENDS):
        return
    if user.friendships.count() >= MOST_FRIENDS:
        raise CompanyRefusedError(
            _("Your list is full: it holds %(count)d friends and requests.")
            % {"count": MOST_FRIENDS}
        )
    if standing is Relation.RECEIVED:
        _accept(user, other)
    else:
        _ask(user, other)


@transaction.atomic
def end(user_id: int, other_id: int) -> None:
    """Decline a request, take one back, or end the friendship. The other is not told."""
    _locked(user_id, other_id)
    _between(user_id, other_id).delete()
    for kind in ("friend_request", "friend_accepted"):
        withdraw(kind, user_id, [other_id])
        withdraw(kind, other_id, [user_id])


def requests_to(user: User) -> QuerySet[Friendship]:
    waiting = Friendship.objects.filter(friend=user, accepted=False)
    return waiting.exclude(user__in=user.ignored.all()).order_by("-pk")


def _locked(user_id: int, other_id: int) -> tuple[User, User]:
    locked = {pk: User.objects.lock(pk) for pk in sorted((user_id, other_id))}
    return locked[user_id], locked[other_id]


def _ask(user: User, other: User) -> None:
    if not allow(REQUESTS_TO_ONE, f"{user.pk}:{other.pk}"):
        raise CompanyRefusedError(_("You have already asked this player twice this week."))
    if not allow(REQUESTS, user.pk):
        raise CompanyRefusedError(_("You have sent many friend requests. Try again tomorrow."))
    Friendship.objects.create(user=user, friend=other)
    if not other.ignored.contains(user):
        notify([other.pk], "friend_request", user.pk, reverse("lobby:friends"), sender_id=user.pk)


def _accept(user: User, asker: User) -> None:
    _between(user.pk, asker.pk).update(accepted=True)
    Friendship.objects.create(user=user, friend=asker, accepted=True)
    withdraw("friend_request", asker.pk, [user.pk])
    notify([asker.pk], "friend_accepted", user.pk, reverse("lobby:friends"), sender_id=user.pk)


def _between(user_id: int, other_id: int) -> QuerySet[Friendship]:
    return Friendship.objects.filter(
        Q(user=user_id, friend=other_id) | Q(user=other_id, friend=user_id)
    )
