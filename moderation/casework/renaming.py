"""Replacing an offensive nick, and giving it back. Call these with the account locked.

Each says whether it could be done, which it cannot if someone else has the nick.
"""

from functools import partial

from django.db import IntegrityError, transaction

from accounts import guests
from accounts.models import ReplacedNick, User
from games.renaming import show_new_name
from moderation.models import Action
from tournaments.models import Tournament


def replace(action: Action, nick: str) -> bool:
    user = User.objects.get(pk=action.subject_id)
    former = {"nick": user.username, "nick_key": user.nick_key}
    if user.is_guest:
        guests.give_name(user, "")
    elif not _save(user, nick):
        return False
    user.replaced_nicks.create(**former, replacement=user.username, decision=action.pk)
    transaction.on_commit(partial(_show, user), robust=True)
    return True


def put_back(action: Action) -> bool:
    """A name that they have been given or have chosen since then stays."""
    user = User.objects.get(pk=action.subject_id)
    for former in ReplacedNick.objects.filter(user=user, decision=action.pk):
        if former.replacement == user.username and not _save(user, former.nick):
            return False
        # Undoing the next replacement then leads back to this nick, and not to one that never was.
        later = user.replaced_nicks.filter(nick=former.replacement, decision__gt=action.pk)
        later.update(nick=former.nick, nick_key=former.nick_key)
        former.delete()
    transaction.on_commit(partial(_show, user), robust=True)
    return True


def _save(user: User, nick: str) -> bool:
    user.username = nick
    try:
        with transaction.atomic():
            user.save(update_fields=["username"])
    except IntegrityError:
        return False
    return True


def _show(user: User) -> None:
    show_new_name(user)
    for tournament in Tournament.objects.filter(entrants__user=user):
        # Its pages have the nick cached.
        with transaction.atomic():
            tournament.locked().change()
