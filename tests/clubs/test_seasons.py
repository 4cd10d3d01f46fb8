"""A season's stages, its table and its trophies."""

import io
import zipfile
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from clubs.models import Event
from clubs.seasons import honours
from clubs.seasons.dates import next_start
from tests.clubs import steps
from tests.clubs.steps import claimed, joined, planned, played, post, resend, table, totals, url
from tests.support.tables import logged_in, make_user
from tests.tournaments import steps as hall
from tests.tournaments.workbooks import sheets_of
from tournaments.models import RoundTable

FIRST = "Anna,9", "Jānis,1", "Līga,-4", "Māris,-6"
SECOND = "Jānis,5", "Līga,5", "Anna,-10"
THIRD = "Māris,8", "Anna,2", "Jānis,-10"


def step(desk, season, deed, **fields):
    return post(desk, "season_step", season.club, season.pk, do=deed, **fields)


@pytest.mark.parametrize(
    ("starts", "now", "expected"),
    [
        (["2027-01-09"], "2027-01-10", "2027-02-13"),
        (["2027-01-30"], "2027-01-01", "2027-02-27"),
        (["2027-02-13", "2027-03-13"], "2027-03-14", "2027-04-10"),
        (["2027-03-06", "2027-03-20"], "2027-03-21", "2027-04-03"),
        (["2026-10-10", "2026-10-10"], "2026-12-31", "2027-01-09"),
    ],
)
def test_the_next_date_keeps_the_rhythm_and_the_hour(starts, now, expected):
    def at(day):
        return datetime.fromisoformat(f"{day} 11:00").replace(tzinfo=ZoneInfo("Europe/Riga"))

    assert next_start([at(day) for day in starts], at(now)) == at(expected)


def test_the_table_follows_its_terms_and_strikes_out_what_is_dropped(desk, club, season, client):
    for rows in (FIRST, SECOND, THIRD):
        played(desk, season, *rows)
    assert table(season) == [(1, "Anna", 10), (2, "Jānis", 9), (3, "Līga", 7), (4, "Māris", 6)]
    page = client.get(season.get_absolute_url()).text
    assert page.count("<del>2</del>") == 2
    assert '1. Anna – 10; 2. Jānis – 9; 3. Līga – 7">' in page
    book = client.get(url("season_workbook", club, season.pk)).content
    assert next(iter(sheets_of(book).values()))[1] == [1, "Anna", 10, 11, 6, 2, 4]
    assert b"<strike/>" in zipfile.ZipFile(io.BytesIO(book)).read("xl/styles.xml")
    settings = url("season_settings", club, season.pk)
    resend(desk, settings, way="place", best="")
    assert table(season) == [(1, "Anna", 6), (2, "Jānis", 6), (3, "Līga", 9), (4, "Māris", 10)]
    assert resend(desk, settings, way="place_points").context["form"].errors
    resend(desk, settings, way="place_points", points="25 20; 18", best=1)
    assert table(season) == [
        (1, "Anna", 25),
        (2, "Māris", 25),
        (3, "Jānis", 22.5),
        (3, "Līga", 22.5),
    ]


def test_categories_and_teams_go_by_what_each_stage_had(desk, season):
    header = "player,points,team,category"
    played(desk, season, "Anna,9,Ogre,", "Jānis,1,Cēsis,Seniori", "Līga,-10,Cēsis,", header=header)
    played(desk, season, "Jānis,9,OGRE,", "Anna,1,Ogre,", "Līga,-10,Cesis,seniori", header=header)
    shown = steps.shown(season)
    assert totals(shown.teams) == [(1, "Ogre", 16), (2, "Cēsis", 8)]
    assert totals(shown.category("seniori")[1]) == [(1, "Jānis", 10), (2, "Līga", 4)]


def test_next_stage_carries_the_terms_and_the_list_once(desk, club, season):
    first = planned(desk, club, season=season.pk, venue="Tautas nams", deals=16, places=48)
    desk.post(hall.url("admit", first), {"names": "Anna\nJānis\nLīga"})
    first.helpers.add(helper := make_user("Palīgs"))
    step(desk, season, "next", seen=1), step(desk, season, "next", seen=1, page_visit="other")
    second = Event.objects.exclude(pk=first.pk).get()
    tournament = second.tournament
    assert (tournament.name, tournament.venue, tournament.deals) == (
        "Ziema, 2. posms",
        "Tautas nams",
        16,
    )
    assert (second.places, second.season, list(tournament.helpers.all())) == (48, season, [helper])
    assert steps.names(tournament) == ["Anna", "Jānis", "Līga"]
    assert tournament.starts_at > first.starts_at + timedelta(days=20)


def test_a_corrected_result_corrects_the_season_and_its_trophies(desk, club, season):
    first = played(desk, season, *FIRST)
    step(desk, season, "finish")

    def winners():
        return [name for _, won in honours.cabinet([hall.fresh(season)]) for _, name in won]

    assert winners() == ["Anna", "Jānis", "Līga"]
    hall.type_totals(desk, first.tables.get(), -6, 1, -4, 9)
    assert winners() == ["Māris", "Jānis", "Līga"]
    desk.post(
        hall.url("entrant", first, first.entrants.get(name="Māris").pk), {"status": "disqualified"}
    )
    assert table(season) == [(1, "Jānis", 4), (2, "Līga", 2), (3, "Anna", 0)]
    RoundTable.objects.update(finished=False), hall.fresh(first).change()
    assert (winners(), "tiek labots" in desk.get(season.get_absolute_url()).text) == ([], True)


def test_a_season_is_not_finished_before_its_stages(desk, club, season):
    played(desk, season, *FIRST)
    coming = planned(desk, club, season=season.pk)
    step(desk, season, "finish")
    assert not hall.fresh(season).finished
    post(desk, "call_off", club, coming.code), step(desk, season, "finish")
    step(desk, season, "next", seen=1)
    assert (hall.fresh(season).finished, season.stages.count()) == (True, 2)


def test_only_ones_own_tournament_is_made_a_stage(desk, club, season):
    played(desk, season, *FIRST)
    foreign, own = hall.held(logged_in(make_user("Cits"))), hall.held(desk)
    hall.send(desk, own, "round,table,player,points\n1,1,anna,6\n1,1,Zane,0\n1,1,Līga,-6")
    hall.desk_step(desk, own, "finish")
    for one in (foreign, own):
        post(desk, "earlier_stage", club, season.pk, adopt="", tournament=one.code)
    assert (season.stages.count(), table(season)[0], club.roster.count()) == (2, (1, "Anna", 12), 5)
    assert hall.fresh(own).organiser is None
    resend(desk, url("event", club, own.code), season="")
    assert table(season)[0] == (1, "Anna", 6)


def test_an_online_stage_counts_under_a_claimed_name_or_else_the_nick(desk, club, season, now):
    played(desk, season, *FIRST)
    players = [claimed(desk, club, "Anna", "Dūzis")[0], make_user("Kalps"), make_user("Pīķis")]
    online = planned(desk, club, online=True, days=1, season=season.pk, deals=1)
    for user in players:
        logged_in(user).post(hall.url("enter", online))
    now.move_to(online.starts_at + timedelta(seconds=1)), hall.come(*players)
    hall.begin_round(online, now), hall.play_round(online, players, now)
    won = {nick: big for nick, (_place, big, _points) in hall.recount(online).items()}
    found = {name: total for _place, name, total in table(season)}
    assert (found["Anna"], found["Kalps"]) == (6 + won["Dūzis"], won["Kalps"])
    assert "Dūzis" not in found
    step(desk, season, "next", seen=2)
    following = Event.objects.latest("pk").tournament
    assert (following.online, following.due_at > timezone.now()) == (True, True)


def test_pages_keep_their_query_count(desk, club, season, owner):
    def counts():
        pages = [one.get_absolute_url() for one in (club, season, club.roster.first())]
        pages += [url(name, club) for name in ("roster", "members", "own_name", "club_feed")]
        pages += [url("door", coming), coming.get_absolute_url(), reverse("clubs:calendar")]
        pages += [reverse("clubs:index"), reverse("ratings:profile", args=["Dūzis"])]
        found = {}
        for page in pages:
            desk.get(page)
            with CaptureQueriesContext(connection) as queries:
                assert desk.get(page).status_code == 200
            found[page] = len(queries)
        return found

    def grow(number):
        own = club.seasons.create(name=f"Sezona {number}")
        for one in (season, own):
            played(desk, one, "Anna,6", f"Viesis {'x' * number},0", "Līga,-6")
        step(desk, own, "finish"), joined(club, f"Biedrs{number}")
        post(desk, "announce", club, text=str(number)), post(desk, "sign_up", coming, name=number)
        return planned(desk, club)

    coming = planned(desk, club)
    grow(1), claimed(desk, club, "Anna", "Dūzis"), club.roster.create(name="Liga")
    few = counts()
    grow(2), grow(3)
    assert counts() == few
