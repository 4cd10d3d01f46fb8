"""Sessions with chosen scores, settled by the site's own code."""

from django.utils import timezone

from games.flow.options import Options
from games.flow.state import Occupant
from games.models import Participant, Session, Table
from ratings import ledger
from ratings.demo.sessions import create_table
from ratings.formula import UNIT
from ratings.ledger import settlement
from ratings.models import Rating
from tests.support.commands import command


def begin(users, **options):
    table = Table.objects.filter(stage="closed").first() or create_table()
    session = Session.objects.create(table=table, rules="PM", private=False, seats=len(users))
    for seat, user in enumerate(users):
        Participant.objects.create(session=session, seat=seat, user=user)
    players = [Occupant(user.username, user.pk) for user in users]
    settlement.start(session.pk, Options(seats=len(users), **options), players)
    return session


def close(session, points, deals=1, *, at=None, quitter=None):
    Session.objects.filter(pk=session.pk).update(ended_at=at or timezone.now(), played_deals=deals)
    for seat, scored in enumerate(points):
        departure = "quit" if seat == quitter else ""
        session.participants.filter(seat=seat).update(points=scored, departure=departure)


def finish(session, *result, **details):
    close(session, *result, **details)
    settlement.settle(session.pk)
    return session


def played(users, *result, **details):
    return finish(begin(users), *result, **details)


def ratings_of(users):
    return [ledger.rating_of(user.pk).value / UNIT for user in users]


def set_ratings(users, *ratings):
    for user, rating in zip(users, ratings, strict=True):
        Rating.objects.update_or_create(user=user, defaults={"value": round(rating * UNIT)})


def recalculate(*arguments):
    return command("recalculate_ratings", *arguments, verbosity=0)
