"""A site of any size for benchmarks, written in bulk. Its scores are random and it has no deals."""

import random
from collections import Counter
from datetime import date, datetime
from itertools import accumulate

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from games import tables
from games.flow.commands import Intent, Request
from games.flow.options import Options
from games.models import Participant, Session
from lobby.models import Friendship
from ratings.demo.sessions import DEALS, create_table, endings
from ratings.formula import judge
from ratings.models import Cause, DealRole, Entry, PeriodScore, Rating, Result, RoleRecord
from ratings.periods import Period
from realtime.presence import Heartbeat

# The n-th most active player plays in proportion to 1 / (n + this).
ACTIVITY_OFFSET = 10
MAX_POINTS = 20
WAITING_TABLES = 40
PLAYING_TABLES = 40
FRIENDS = 200


@transaction.atomic
def build(players: int, sessions: int) -> list[User]:
    """Returns the players, most active first. The lobby's lists are full.

    The first has FRIENDS friends, all of them online.
    """
    rng, now = random.Random(1), timezone.now()
    users = [User.objects.create_user(f"Spēlētājs{number}") for number in range(players)]
    _write_history(users, endings(sessions, now, rng), rng)
    RoleRecord.objects.bulk_create(
        RoleRecord(user=user, solo=False, role=role, deals=2, won=1)
        for user in users
        for role in DealRole
    )
    Friendship.objects.bulk_create(
        Friendship(user=user, friend=friend, accepted=True)
        for other in users[1 : FRIENDS + 1]
        for user, friend in ((users[0], other), (other, users[0]))
    )
    _fill_lobby(users[1:])
    return users


def _write_history(users: list[User], moments: list[datetime], rng: random.Random) -> None:
    table = create_table()
    sessions = Session.objects.bulk_create(
        Session(table=table, rules="PM", private=False, ended_at=at, played_deals=rng.choice(DEALS))
        for at in moments
    )
    ratings = [Rating(user=user) for user in users]
    weights = list(accumulate(1 / (place + ACTIVITY_OFFSET) for place in range(len(users))))
    participants, results, entries = [], [], []
    scores: Counter[tuple[int, Period, date]] = Counter()
    for session, at in zip(sessions, moments, strict=True):
        while len(set(three := rng.choices(ratings, cum_weights=weights, k=3))) < 3:
            pass
        points = [rng.randint(-MAX_POINTS, MAX_POINTS) for _ in range(2)]
        points.append(-sum(points))
        deals = session.played_deals
        changes = judge([rating.value for rating in three], points, deals).changes
        days = [(period, period.first_day(at)) for period in Period]
        for seat, (rating, scored, change) in enumerate(zip(three, points, changes, strict=True)):
            own = {"session_id": session.pk, "user_id": rating.pk}
            participants.append(Participant(**own, seat=seat, points=scored))
            results.append(
                Result(
                    **own,
                    seat=seat,
                    starting_rating=rating.value,
                    solo=False,
                    points=scored,
                    deals=deals,
                    ended_at=at,
                    rating_before=rating.value,
                    change=change,
                )
            )
            rating.value += change
            rating.deals += deals
            rating.played_at = at
            entries.append(
                Entry(**own, at=at, cause=Cause.SESSION, amount=change, balance=rating.value)
            )
            scores.update({(rating.pk, *day): scored for day in days})
    Participant.objects.bulk_create(participants)
    Result.objects.bulk_create(results)
    Entry.objects.bulk_create(entries)
    Rating.objects.bulk_create(ratings)
    PeriodScore.objects.bulk_create(
        PeriodScore(user_id=user_id, period=period, first_day=day, points=points)
        for (user_id, period, day), points in scores.items()
    )


def _fill_lobby(users: list[User]) -> None:
    online = users[: 2 * WAITING_TABLES + 3 * PLAYING_TABLES]
    queue = list(online)
    for size in [2] * WAITING_TABLES + [3] * PLAYING_TABLES:
        company, queue = queue[:size], queue[size:]
        if not company:
            break
        table = tables.open_table(company[0], Options())
        for user in company[1:]:
            tables.sit_down(table.pk, user)
        for user in company:
            tables.act(table.pk, Request(user.pk, 0, Intent.READY))
    Heartbeat().beat(frozenset(user.pk for user in online))
