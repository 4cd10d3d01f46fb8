"""What anyone can ask of the daily deals and the puzzles has a cache, a limit or a purge."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session as Login
from django.test import Client
from django.utils import timezone

from games.bots.pool import PoolError
from games.tables import housekeeping
from tests.training.steps import make_day, play_deals, stock_puzzles
from training.daily import boards
from training.models import Reply
from training.puzzles import views as puzzles
from training.sets import opponents


def test_a_settled_day_is_counted_once(client, day, users, now, monkeypatch):
    play_deals(day, users[0], "easy")
    now.shift(timedelta(days=2))
    boards.settle(day)
    first = client.get(day.get_absolute_url()).context["board"].rows
    monkeypatch.delattr(boards, "counts")
    assert client.get(day.get_absolute_url()).context["board"].rows == first
    assert users[0] in [row.user for row in first]


def test_only_new_replies_count_towards_an_askers_share(day, quick_opponents, monkeypatch):
    monkeypatch.setattr(opponents, "THOUGHTS", replace(opponents.THOUGHTS, count=1))
    first, second = day.deals.all()[:2]
    assert len({opponents.reply(first, first.cards, "one") for _ in range(3)}) == 1
    with pytest.raises(PoolError):
        opponents.reply(second, second.cards, "one")
    assert opponents.reply(second, second.cards, "other")


def test_replies_are_kept_for_thirty_days(day, quick_opponents, now):
    old, kept = day.deals.first(), make_day(day.date + timedelta(days=1)).deals.first()
    choice = opponents.reply(old, old.cards)
    opponents.reply(kept, kept.cards)
    now.shift(timedelta(days=31))
    assert not opponents.forget_old_replies()
    assert opponents.reply(old, old.cards) == choice
    assert [reply.deal for reply in Reply.objects.all()] == [kept]


def test_visitors_answers_store_few_sessions_and_not_for_long(now, monkeypatch):
    monkeypatch.setattr(puzzles, "NEW_SOLVERS", replace(puzzles.NEW_SOLVERS, count=2))
    [puzzle], visitors = stock_puzzles("lead"), [Client() for _ in range(3)]
    statuses = [
        visitor.post(puzzle.get_absolute_url(), {"choice": puzzle.find.answers[0]}).status_code
        for visitor in [*visitors, visitors[0]]
    ]
    assert statuses == [302, 302, 429, 302]
    in_two_weeks = timezone.now() + timedelta(days=14)
    assert [login.expire_date for login in Login.objects.all()] == [in_two_weeks] * 2
    now.shift(timedelta(days=15))
    housekeeping.purge()
    assert not Login.objects.exists()
