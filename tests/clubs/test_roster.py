"""The roster: lists, corrections, merges, claims and hidden names."""

import random
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from accounts import own_data
from clubs.roster import merging, names
from clubs.roster.entries import Roster
from ratings.models import Rating
from tests.clubs import steps
from tests.clubs.steps import claimed, entry, planned, played, post, resend, table, url
from tests.support.tables import logged_in, make_user
from tests.tournaments import steps as hall
from tests.tournaments.workbooks import sheets_of
from tournaments.models import Entrant

FIRST = "Anna Ozola,6", "Jānis Bērziņš,0", "Līga Kalna,-6"
MISSPELT = "Janis Berzins,9", "Anna Ozola,1", "Līga Kalna,-10"


def tick(desk, event, shown, ticked, **fields):
    form = {"shown": " ".join(str(one.pk) for one in shown), "in": [one.pk for one in ticked]}
    return desk.post(url("door", event), form | fields, follow=True)


def test_a_list_is_ticked_and_two_at_the_door_undo_nothing(desk, club):
    anna, janis, liga = (club.roster.create(name=n, team="Ogre") for n in ("Anna", "Jānis", "Līga"))
    event = planned(desk, club)
    tick(desk, event, [], [anna, janis], save="")
    tick(desk, event, [], [janis, liga], welcome="", name="Māris", town="Cēsis")
    assert steps.names(event) == ["Anna", "Jānis", "Līga", "Māris"]
    assert (entry(club, "Māris").town, event.entrants.get(name="Anna").team) == ("Cēsis", "Ogre")
    tick(desk, event, [anna, janis], [janis], save="")
    assert steps.names(event) == ["Jānis", "Līga", "Māris"]
    assert "jau ir" in tick(desk, event, [], [], welcome="", name="māris").text


def test_names_at_the_desk_are_found_on_the_roster_or_join_it(desk, club):
    club.roster.create(name="Anna Ozola", town="Ogre", categories=["Dāmas"], is_former=True)
    desk.post(hall.url("admit", event := planned(desk, club)), {"names": "ANNA OZOLA\nJānis Kalns"})
    assert list(event.entrants.order_by("pk").values_list("name", "town", "categories")) == [
        ("Anna Ozola", "Ogre", ["Dāmas"]),
        ("Jānis Kalns", "", []),
    ]
    assert club.roster.count() == club.roster.filter(is_former=False).count() == 2


def test_a_namesake_at_the_desk_is_another_entry(desk, club):
    desk.post(hall.url("admit", event := planned(desk, club)), {"names": "Anna Ozola"})
    hall.answer(desk, desk.post(hall.url("admit", event), {"names": "Anna Ozola"}), "new")
    assert club.roster.count() == event.entrants.count() == 2


def test_a_name_is_corrected_everywhere_from_the_roster_or_a_desk(desk, club, season, client):
    events = [played(desk, season, *FIRST) for _ in range(2)]
    assert "Anna Ozola" in client.get(events[0].get_absolute_url()).text
    resend(desk, entry(club, "Anna Ozola").get_absolute_url(), name="Anna Liepa")
    liga = events[1].entrants.get(name="Līga Kalna")
    resend(desk, hall.url("entrant", events[1], liga.pk), name="Līga Egle")
    for page in (*events, season):
        text = client.get(page.get_absolute_url()).text
        assert [name in text for name in ("Liepa", "Egle", "Ozola", "Kalna")] == [1, 1, 0, 0]


def test_a_new_team_holds_from_now_on_unless_told_otherwise(desk, club, season):
    past, coming = played(desk, season, *FIRST), planned(desk, club)
    tick(desk, coming, [], [anna := entry(club, "Anna Ozola")], save="")
    for fields, expected in (({"team": "Ogre"}, ""), ({"in_played_stages": "on"}, "Ogre")):
        resend(desk, anna.get_absolute_url(), **fields)
        assert [e.entrants.get(name=anna.name).team for e in (past, coming)] == [expected, "Ogre"]


def test_a_merge_is_suggested_adds_up_and_is_undone(desk, club, season):
    played(desk, season, *FIRST)
    second, apart = played(desk, season, *MISSPELT), table(season)
    right, wrong = entry(club, "Jānis Bērziņš"), entry(club, "Janis Berzins")
    assert merging.likely_doubles(Roster.of(club)) == [(right, wrong)]
    post(desk, "merge", club, right.pk, other=wrong.pk)
    assert table(season)[0] == (1, "Jānis Bērziņš", 10)
    assert "Jānis Bērziņš" in steps.names(second)
    post(desk, "merge", club, right.pk, undo=wrong.pk)
    assert (table(season), "Janis Berzins" in steps.names(second)) == (apart, True)


def test_a_misspelt_name_plays_for_its_team_once_it_is_merged(desk, club, season):
    played(desk, season, *(f"{row},{row[0]}" for row in FIRST), header="player,points,team")
    played(desk, season, *MISSPELT)
    merging.merge(club, entry(club, "Jānis Bērziņš").pk, entry(club, "Janis Berzins").pk)
    assert steps.totals(steps.shown(season).teams) == [(1, "J", 10), (2, "A", 10), (3, "L", 4)]


def test_a_merged_spelling_is_known_in_later_files(desk, club, season):
    played(desk, season, *FIRST), played(desk, season, *MISSPELT)
    post(
        desk, "merge", club, entry(club, "Jānis Bērziņš").pk, other=entry(club, "Janis Berzins").pk
    )
    assert "Jānis Bērziņš" in steps.names(played(desk, season, *MISSPELT))
    assert len(table(season)) == 3


@pytest.mark.parametrize("seed", range(3))
def test_any_merges_undone_in_any_order_leave_no_trace(desk, club, season, seed):
    for name in ("Aldis", "Baiba", "Centis", "Daina"):
        played(desk, season, f"{name},6", *FIRST[2:], "Zigis,0")
    rng, before = (
        random.Random(seed),
        (table(season), list(Entrant.objects.order_by("pk").values())),
    )
    apart, merged = list(club.roster.filter(name__lt="E").order_by("pk")), []
    while len(apart) > 1:
        merged.append(apart.pop(rng.randrange(len(apart))))
        merging.merge(club, rng.choice(apart).pk, merged[-1].pk)
    assert table(season)[0] == (1, apart[0].name, 12)
    for one in rng.sample(merged, len(merged)):
        merging.unmerge(club, one.pk)
    assert (table(season), list(Entrant.objects.order_by("pk").values())) == before


def test_two_who_met_are_not_merged_but_a_spare_on_a_list_is(desk, club, season):
    played(desk, season, *FIRST)
    anna, liga = entry(club, "Anna Ozola"), entry(club, "Līga Kalna")
    assert "divi" in post(desk, "merge", club, anna.pk, other=liga.pk).text
    tick(
        desk, event := planned(desk, club), [], [anna, spare := club.roster.create(name="A. Ozola")]
    )
    assert merging.likely_doubles(Roster.of(club)) == [(anna, spare)]
    post(desk, "merge", club, anna.pk, other=spare.pk)
    assert (steps.names(event), len(table(season))) == (["Anna Ozola"], 3)


def test_removing_someone_keeps_their_results(desk, club, season):
    played(desk, season, *FIRST)
    both = [entry(club, "Anna Ozola"), club.roster.create(name="Kļūda")]
    tick(desk, event := planned(desk, club), [], both)
    for one in both:
        post(desk, "entry_act", club, one.pk, do="remove")
    assert (steps.names(event), club.roster.count(), table(season)[0][1]) == ([], 3, "Anna Ozola")
    assert "Anna Ozola" not in desk.get(url("door", event)).text


def test_a_name_is_tied_to_a_nick_only_with_both_and_until_either_says(desk, club, season, client):
    played(desk, season, *FIRST), post(desk, "season_step", club, season.pk, do="finish")
    browser, anna = logged_in(user := make_user("Dūzis")), entry(club, "Anna Ozola")

    def on_profile():
        text = client.get(reverse("ratings:profile", args=["Dūzis"])).text
        return 'id="real-results"' in text, 'id="trophies"' in text

    post(browser, "own_name", club, claim="", entry=anna.pk)
    claim = user.claims.get().pk
    post(browser, "answer_claim", club, claim, answer="yes")
    assert on_profile() == (False, False)
    (
        post(browser, "own_name", club, do="untie"),
        post(desk, "answer_claim", club, claim, answer="yes"),
    )
    assert on_profile() == (False, False)
    post(browser, "own_name", club, claim="", entry=anna.pk)
    post(desk, "answer_claim", club, user.claims.get().pk, answer="yes")
    assert (on_profile(), Rating.objects.count()) == ((True, True), 0)
    assert own_data.collect(user)["clubs"]["real_table_results"][0]["place"] == 1
    post(desk, "entry_act", club, anna.pk, do="untie")
    assert on_profile() == (False, False)


def test_a_claim_survives_a_rival_and_a_merge_but_not_the_account(desk, club, season):
    played(desk, season, *FIRST), played(desk, season, *MISSPELT)
    user, _ = claimed(desk, club, "Janis Berzins", "Dūzis")
    claimed(desk, club, "Janis Berzins", "Viltnieks")
    own, other = entry(club, "Janis Berzins"), entry(club, "Jānis Bērziņš")
    post(desk, "merge", club, other.pk, other=own.pk)
    assert (own.user, hall.fresh(own).merged_into) == (user, None)
    post(desk, "merge", club, own.pk, other=other.pk)
    assert len(own_data.collect(user)["clubs"]["real_table_results"]) == 2
    own_data.delete_account(user.pk)
    assert (hall.fresh(own).user, table(season)[0]) == (None, (1, "Janis Berzins", 10))


def test_a_hidden_name_is_on_no_public_page_and_the_results_add_up(desk, club, season, client):
    rows = (f"{row},Ogre,Dāmas,{row[:3]}pils" for row in FIRST)
    event = played(desk, season, *rows, header="player,points,team,category,town")
    post(desk, "season_step", club, season.pk, do="finish")
    anna, teams = entry(club, "Anna Ozola"), steps.totals(steps.shown(season).teams)
    tick(desk, coming := planned(desk, club), [], [anna])
    pages = [one.get_absolute_url() for one in (club, season, event, coming)]
    pages += [f"{pages[1]}?teams", f"{pages[1]}?category=Dāmas", url("own_name", club)]
    pages += [hall.url(name, event) for name in ("standings", "screen", "news", "results_file")]
    pages += [hall.url("round", event, 1)]
    seats = hall.url("find_table", event, 1)
    books = [url("season_workbook", club, season.pk), hall.url("standings_workbook", event)]

    def public_texts():
        """An organiser projects, prints and sends on what they open."""
        yield client.get(seats).text
        for reader in (client, desk):
            yield from (reader.get(page).text for page in pages)
            yield from (str(sheets_of(reader.get(book).content)) for book in books)

    post(client, "own_name", club, ask="", entry=anna.pk)
    assert all("Ozola" in text for text in public_texts())
    post(desk, "entry_act", club, anna.pk, do="hide")
    assert not any("Ozola" in text or "Annpils" in text for text in public_texts())
    assert (table(season)[0], steps.totals(steps.shown(season).teams)) == ((1, "Anonīms", 6), teams)
    at_desk = desk.get(hall.url("desk", event))
    assert "Ozola" in at_desk.text
    assert "Ozola" in desk.get(seats).text
    assert "Ozola" not in str(at_desk.context["overview"].report.paragraphs)
    post(desk, "season_step", club, season.pk, do="reopen")
    assert "Ozola" not in client.get(played(desk, season, *FIRST).get_absolute_url()).text


def test_an_unanswered_request_hides_the_name_and_a_declined_one_does_not(desk, club, season, now):
    played(desk, season, *FIRST)
    for name in ("Anna Ozola", "Līga Kalna"):
        post(Client(), "own_name", club, ask="", entry=entry(club, name).pk)
    post(desk, "entry_act", club, entry(club, "Līga Kalna").pk, do="show")
    for days, hidden in ((6, []), (2, ["Anna Ozola"])):
        now.shift(timedelta(days=days))
        names.hide_unanswered()
        assert [one.name for one in club.roster.filter(name_hidden=True)] == hidden


def test_someone_with_a_claim_hides_their_own_name_at_once(desk, club, season):
    played(desk, season, *FIRST)
    post(claimed(desk, club, "Anna Ozola", "Dūzis")[1], "own_name", club, do="hide")
    assert table(season)[0][1] == "Anonīms"
