from datetime import date, datetime, timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from games import tables
from games.models import Session
from games.tables import housekeeping
from office.figures import counting, waits
from office.figures.charts import charts
from office.models import Day, Wait
from tests.lobby.test_play_while_waiting import playing_alone, quick
from tests.moderation.steps import WON, leave, play_session, report
from tests.support.tables import click, make_user, seated, with_computers
from tournaments.models import Tournament

FIRST = date(2026, 3, 27)


def go_to(now, day, hour=20):
    """The clocks go forward on day 2."""
    moment = datetime.combine(FIRST + timedelta(days=day), datetime.min.time()).replace(hour=hour)
    now.move_to(timezone.make_aware(moment).timestamp())


def column(name):
    return list(Day.objects.order_by("date").values_list(name, flat=True))


def test_days_are_counted_once_and_outlive_their_guests(now, users, office):
    go_to(now, 0)
    play_session(users, WON, 2)
    guest = make_user("Viesis1234", is_guest=True)
    click(table := with_computers(guest, WON, 0), guest, "ready")
    table.sessions.update(played_deals=5)
    leave([guest])
    Session.objects.update(ended_at=timezone.now())
    report(users[0], users[1])
    go_to(now, 1, hour=0)
    play_session([*users[:2], make_user("Marta")], WON)
    for online, round_ in [(True, 1), (False, 2), (True, 0)]:
        terms = {"name": "Kauss", "rounds": 2, "deals": 4}
        Tournament.objects.create(online=online, round=round_, starts_at=timezone.now(), **terms)
    counting.count_missing_days()
    assert not Day.objects.exists()
    go_to(now, 7)
    play_session(users, WON)
    go_to(now, 8)
    counting.count_missing_days()

    assert column("new_players") == [4, 1, 0, 0, 0, 0, 0, 0]
    assert column("returning_players") == [0, 2, 0, 0, 0, 0, 0, 3]
    assert column("deals_with_people") == [2, 1, 0, 0, 0, 0, 0, 1]
    assert column("deals_with_computer")[:2] == [5, 0]
    assert column("online_tournaments")[:2] == column("real_tournaments")[:2] == [0, 1]
    assert column("open_cases") == [1] * 8
    after_a_day, after_a_week = charts(list(Day.objects.order_by("date")))[2:4]
    assert after_a_day.series[0].summary == "40% (2/5)"
    assert after_a_week.series[0].summary == "75% (3/4)"
    assert "75% (3/4)" in office.get("/admin/office/day/").text

    go_to(now, 20)
    housekeeping.purge()
    assert not User.objects.filter(pk=guest.pk).exists()
    counting.count_missing_days()
    assert (column("new_players")[0], column("deals_with_computer")[0]) == (4, 5)


def test_working_a_day_out_takes_no_lock(users):
    play_session(users, WON)
    with CaptureQueriesContext(connection) as queries:
        counting.figures_of(timezone.localdate())
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_waits_are_timed_until_company_comes_or_they_give_up(now, four):
    go_to(now, 0)
    anna, janis, olga, hermit = four
    seated([hermit], private=True, start=False)
    seated([olga], start=False), waits.look()
    now.shift(60), leave([olga]), waits.look()
    table = seated([anna], start=False)
    waits.look(), now.shift(90)
    for user in (janis, olga):
        tables.sit_down(table.pk, user)
    waits.look()
    day = counting.figures_of(FIRST)
    assert (day.found_company, day.gave_up, day.median_wait) == (1, 1, 90)
    assert not Wait.objects.filter(player__isnull=False)


def test_playing_with_the_computer_meanwhile_is_still_waiting(now, users):
    go_to(now, 0)
    playing_alone(users[0]), waits.look()
    now.shift(200), waits.look()
    quick(users[1]), waits.look()
    day = counting.figures_of(FIRST)
    assert (day.found_company, day.gave_up, day.median_wait) == (1, 0, 200)
