"""Tournaments in a player's own data, and what a deleted account must not leave behind."""

from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.own_data import DeletionRefusedError
from tournaments.models import Change, DeskAct, Entrant, Tournament
from tournaments.online import entries
from tournaments.real import helpers, rounds
from tournaments.scores import listed_people


def collect(user: User) -> dict[str, Any]:
    entered = Entrant.objects.filter(user=user).order_by("pk")
    changes = Change.objects.filter(by=user).order_by("pk")
    return {
        "tournament_entries": list(
            entered.values("entered_at", "status", "place", title=F("tournament__name"))
        ),
        "tournaments_held": [
            {
                "name": held.name,
                "starts_at": held.starts_at,
                "online": held.online,
                "names": []
                if held.online
                else [person.name for person in listed_people(held).values()],
                "venue": held.venue,
            }
            for held in Tournament.objects.filter(organiser=user).order_by("pk")
        ],
        "tournaments_helped": list(user.helps_with.values("name", "starts_at")),
        "desk_actions": list(
            DeskAct.objects.filter(by=user).values("at", "kind", title=F("tournament__name"))
        ),
        "results_entered": list(
            changes.values("at", "before", "after", title=F("table__tournament__name"))
        ),
    }


def check_deletion(user: User) -> None:
    in_play = Entrant.objects.filter(
        user=user, table__finished=False, table__game__due_at__isnull=False
    )
    if in_play.exists():
        raise DeletionRefusedError(
            _("Your table in a tournament is still playing. Try again when it has finished.")
        )


def forget(user: User) -> None:
    """Online results stay under the anonymous name. A desk passes to a helper, or else goes."""
    user.helps_with.clear()
    for held in Tournament.objects.filter(organiser=user, online=False):
        if not helpers.hand_over(held):
            rounds.delete(held)
    Tournament.objects.filter(organiser=user).update(organiser=None)
    for tournament in Tournament.objects.filter(entrants__user=user):
        with transaction.atomic():
            entries.withdraw(tournament, user.pk)
            # Its pages have the nick cached.
            tournament.locked().change()
