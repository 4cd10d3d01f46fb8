"""Writes that ride with the next statement behave as if each had gone at once."""

from contextlib import suppress

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from games.models import ChatLine
from realtime.database.riders import ride, sharing_round_trips

APPEND = "UPDATE games_chatline SET shown = shown || %s"
AWKWARD = "100% 'zole'; --%s"


@pytest.fixture(autouse=True)
def line(db):
    return ChatLine.objects.create()


def shown():
    return ChatLine.objects.get().shown


def test_they_keep_their_order_and_their_text_and_take_no_round_trip(line):
    with CaptureQueriesContext(connection) as queries, sharing_round_trips():
        ride(APPEND, [AWKWARD])
        ride(APPEND, ["!"])
        assert ChatLine.objects.filter(shown=f"{AWKWARD}!").update(points=1) == 1
    assert len(queries) == (1 if connection.vendor == "postgresql" else 3)


def test_any_kind_of_statement_comes_after_them_and_the_last_go_alone():
    with sharing_round_trips(), connection.cursor() as cursor:
        ride(APPEND, ["%"])
        assert cursor.execute("SELECT shown FROM games_chatline").fetchone() == ("%",)
        ride(APPEND, ["a"])
        cursor.executemany(APPEND, [["b"], ["c"]])
        ride(APPEND, ["d"])
        assert [line.shown for line in ChatLine.objects.iterator()] == ["%abcd"]
        ride(APPEND, ["e"])
    assert shown() == "%abcde"


def test_they_are_undone_with_their_savepoint_or_their_transaction():
    with sharing_round_trips():
        ride(APPEND, ["kept"])
        with suppress(LookupError), transaction.atomic():
            ride(APPEND, ["undone"])
            raise LookupError
    with suppress(LookupError), transaction.atomic(), sharing_round_trips():
        ride(APPEND, ["undone"])
        raise LookupError
    assert shown() == "kept"


def test_a_failure_is_not_lost():
    with pytest.raises(IntegrityError), transaction.atomic(), sharing_round_trips():
        ride(APPEND, [None])
