"""Matchpoints, the boards, streaks, and accounts that share a browser."""

from collections import Counter
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from moderation.models import Case
from tests.accounts.steps import log_in
from tests.moderation.steps import make_moderator
from tests.support.tables import logged_in, make_user
from tests.training.steps import listed, make_day, play_deals, recount, stock_puzzles
from training.daily import boards, matchpoints

ONE_DAY = timedelta(days=1)


def test_a_tie_is_half_a_win():
    field = matchpoints.Field([[2], [2], [-4], [4], [2, 1]])
    assert field.shares([2, 1]) == [(1 + 2 / 2) / 4, 1 / 2]
    assert field.shares([2, 2], ranked=0) == [(1 + 3 / 2) / 5, 1]


@pytest.mark.parametrize(
    ("played", "length"), [([], 0), ([10], 1), ([9, 8, 6], 2), ([10, 9, 8], 3), ([8, 7], 0)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(played, length):
    assert matchpoints.streak([date(2027, 1, n) for n in played], date(2027, 1, 10)) == length


def test_the_first_player_has_the_yardsticks_to_compare_with(day, users):
    play_deals(day, users[0], "basic")
    client = logged_in(users[0])
    page = client.get("/daily/")
    assert {name: result for _, name, result in listed(page)} == recount(day)
    assert "dators: stiprs" in page.text
    assert "1. vieta no 1" in page.text
    own = client.get(f"{day.get_absolute_url()}1/").context["own"]
    assert {"basic", "strong"} <= set(own.levels)


def test_the_board_is_what_a_recount_gives_with_ties_quitters_and_bans(day, now, client):
    players = [make_user(f"Cilvēks{letter}") for letter in "abcdef"]
    for player, style in zip(players, (1, 2, "basic", "basic", 3), strict=False):
        play_deals(day, player, style)
    play_deals(day, players[5], 4, count=2)
    User.objects.filter(pk=players[4].pk).update(banned_until=timezone.now() + ONE_DAY)
    counted = recount(day)
    people = {player.username: counted[player.username] for player in players[:4]}
    expected = {
        (1 + sum(other > result for other in people.values()), name, result)
        for name, result in people.items()
    }
    rows = listed(client.get("/daily/"))
    assert {row for row in rows if row[0]} == expected
    assert [row[2] for row in rows] == sorted((row[2] for row in rows), reverse=True)
    own = logged_in(players[0])
    shares = [own.get(f"/daily/{day}/{n}/").context["own"].permille for n in range(1, 7)]
    assert shares == [share for _, share in own.get("/daily/").context["played"]]
    now.shift(ONE_DAY)
    assert players[4].username in client.get(day.get_absolute_url()).text


def test_a_week_adds_up_its_days_before_and_after_they_are_settled(now, users, client):
    now.shift(-3 * ONE_DAY)
    totals, results = Counter(), []
    for styles in ((1, 2), (3, "basic"), (4,), (5, "easy")):
        day = make_day()
        for user, style in zip(users, styles, strict=False):
            play_deals(day, user, style)
        results.insert(0, (day.date, recount(day)[users[0].username]))
        if day.date.weekday() != 6:
            totals.update({name: n for name, n in recount(day).items() if not name.islower()})
        now.shift(ONE_DAY)
    now.shift(-ONE_DAY)
    for unsettled in (3, 0):
        assert len(boards.to_settle()) == unsettled
        assert {name: n for _, name, n in listed(client.get("/daily/week/"))} == totals
        profile = client.get(f"/players/{users[0].username}/")
        assert profile.context["days"] == results
        assert "4 dienas pēc kārtas" in profile.text
        for day in boards.to_settle():
            boards.settle(day)
    assert boards.streak(users[1].pk) == 1


def test_pages_make_as_many_queries_with_more_entrants(day, users):
    stock_puzzles("bid")
    play_deals(day, users[0], "basic")
    client = logged_in(users[0])
    paths = ["/daily/", "/daily/week/", "/daily/past/", f"/daily/{day}/1/", "/puzzles/"]

    def queries(path):
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200
        return len(made)

    client.get("/daily/")
    before = [queries(path) for path in paths]
    for user in users[1:]:
        play_deals(day, user, user.pk)
    assert [queries(path) for path in paths] == before


@pytest.mark.parametrize(
    ("styles", "shares_browser", "is_marked"),
    [((5, "basic"), True, True), (("basic", 5), True, False), ((5, "basic"), False, False)],
)
def test_a_later_account_in_the_same_browser_that_does_far_better_is_marked(
    day, now, users, client, django_capture_on_commit_callbacks, styles, shares_browser, is_marked
):
    for user, style in zip(users, styles, strict=False):
        log_in(client, user.username)
        with django_capture_on_commit_callbacks(execute=True):
            play_deals(day, user, style)
        client.post("/accounts/logout/")
        if not shares_browser:
            client.cookies.clear()
        now.shift(60)
    assert len([row for row in listed(client.get("/daily/")) if row[0]]) == 2
    assert [case.subject for case in Case.objects.all()] == [users[1]] * is_marked
    if is_marked:
        page = logged_in(make_moderator()).get(Case.objects.get().get_absolute_url())
        assert f"pēc konta {users[0].username}" in page.text
