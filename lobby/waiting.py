"""What the site does for someone who waits for company."""

from contextlib import suppress
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from games import tables
from games.flow.commands import RefusedError
from games.flow.state import Stage, TableState
from games.models import Participant
from lobby import matchmaking
from lobby.listing import open_tables
from notifications.push import outbox
from notifications.push.policy import Topic
from notifications.sending import notify
from realtime.database import unless_locked
from realtime.presence import online_users
from realtime.viewers import load_viewers

# Nobody is moved back to those whom they left as lately as this.
PARTED_FOR = timedelta(minutes=10)
READING_SECONDS = 5
# Whoever takes longer over a bid or a result may have walked away, and a move would put them on
# a clock whose misses count. Called at their own table, they only make room.
ATTENTIVE_SECONDS = 60
CALLED_AT_MOST_EVERY = timedelta(hours=1)


def pair_up() -> None:
    """Move one who is alone at a quick game's table to other people, if there are any."""
    listed, ratings = open_tables(())
    if len(listed) < 2:
        return
    now = timezone.now()
    movers = {
        each: each.state.people[0].user_id
        for each in listed
        if _may_move(each.state, now.timestamp())
    }
    if not movers:
        return
    online = set(online_users().filter(seat__isnull=False).values_list("pk", flat=True))
    viewers = load_viewers(online.intersection(movers.values()))
    # Newest first, so that the table that has waited longer keeps its game.
    for own in sorted(movers, key=lambda each: -each.table.pk):
        if viewer := viewers.get(movers[own] or 0):
            attended = [
                each for each in listed if each is not own and each.vacancy.sitters <= online
            ]
            choices = matchmaking.best_first(attended, viewer, ratings[viewer.user_id].value)
            for choice in choices:
                if not _has_left(viewer.user_id, choice.vacancy.sitters):
                    with suppress(RefusedError), unless_locked():
                        tables.sit_down(choice.table.pk, User.objects.get(pk=viewer.user_id))
                        return


def call_for_company() -> None:
    """Push "someone is waiting" to those who asked for it, and are not here."""
    waiting = {
        pk for each in open_tables(())[0] if each.has_room_for_anyone for pk in each.vacancy.sitters
    }
    if not (waiting and (listeners := outbox.listeners(Topic.WAITING))):
        return
    online = set(online_users().values_list("pk", flat=True))
    wanted = [
        pk
        for pk, viewer in load_viewers(listeners - online - waiting).items()
        if not viewer.is_banned and (waiting & online) - viewer.kept_apart
    ]
    notify(wanted, Topic.WAITING, "", reverse("lobby:index"), lasts=CALLED_AT_MOST_EVERY)


def _may_move(state: TableState, now: float) -> bool:
    """Not out of a deal that is being played, a summary being read, or their own invitations."""
    [first, *_] = state.people
    if not (state.options.plan.matchmade and state.sits_alone(first.user_id or 0)):
        return False
    lasted = now - state.stage_began_at
    is_reading = (state.stage is Stage.RESULT or first.reads_summary) and lasted < READING_SECONDS
    is_idle = state.in_session and lasted > ATTENTIVE_SECONDS
    return not (state.is_committed or is_reading or is_idle or state.invited(now))


def _has_left(user_id: int, others: frozenset[int]) -> bool:
    """Or was left by them."""
    lately = Participant.objects.filter(
        session__ended_at__gt=timezone.now() - PARTED_FOR,
        session__participants__user=user_id,
        user__in=others,
    )
    return lately.exists()
