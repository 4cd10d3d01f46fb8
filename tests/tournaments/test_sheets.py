from datetime import timedelta

import pytest
from django.urls import reverse

from tests.tournaments.steps import NAMES, desk_step, fresh, held, tap
from tournaments.models import Sheet
from tournaments.sheets import keeping

WON = ("lielais won plain", 1)


def start(client, *names, rules="PM"):
    form = {f"name{seat}": name for seat, name in enumerate(names)}
    return client.post(reverse("tournaments:new_sheet"), form | {"rules": rules, "stakes": "5-6"})


@pytest.fixture
def sheet(client, traveller):
    start(client, "Anna", "<i>Jānis</i>", "Līga")
    return Sheet.objects.get()


def totals(page):
    return [seat["total"] for seat in page.context["seats"]]


def test_a_visitor_keeps_a_sheet_with_pules_undo_and_an_end(client, sheet):
    assert tap(client, sheet, "passed").context["common_pules"] == 1
    page = tap(client, sheet, "lielais won jani", 1)
    assert (totals(page), page.context["dealer"]) == ([-3, 6, -3], "Līga")
    assert "<i>Jānis" not in page.text
    tap(client, sheet, "zole won plain", 0)
    assert totals(tap(client, sheet, "undo")) == [-3, 6, -3]
    tap(client, sheet, "penalty", 2)
    assert totals(tap(client, sheet, "end")) == [-2, 7, -5]
    assert "ir pabeigta" in tap(client, sheet, *WON).context["problem"]
    assert not tap(client, sheet, "undo").context["over"]


def test_a_revoke_in_the_last_deal_still_earns_its_pule(client, desk):
    desk_step(desk, tournament := held(desk, NAMES[:3], deals=1), "start")
    sheet = Sheet.objects.get()
    assert 'value="penalty 0"' in tap(client, sheet, "lielais lost plain", 0).text
    tap(client, sheet, "penalty 0")
    assert tournament.tables.get(finished=True).points == [-6, 3, 3]


def test_two_losers_of_galds(client, db):
    start(client, *NAMES[:4], rules="G")
    assert totals(tap(client, Sheet.objects.get(), "galds 3", 1)) == [4, -4, 4, -4]


def test_a_double_tap_or_two_phones_write_a_deal_once(client, sheet, traveller):
    for page in ("a", "a", "b"):
        assert totals(tap(client, sheet, *WON, version=0, page=page, confirmed="")) == [-1, 2, -1]
    assert "nupat ir mainīta" in tap(client, sheet, "passed", version=0, page="b").text
    # The second phone had already shown the first one's line.
    traveller.shift(30)
    assert 'id="echo"' in tap(client, sheet, *WON, page="b", confirmed="").text
    assert len(fresh(sheet).entries) == 1
    assert totals(tap(client, sheet, *WON, page="b")) == [-2, 4, -2]
    for _double_tap in range(2):
        tap(client, sheet, "undo", version=2)
    assert len(fresh(sheet).entries) == 1


def test_a_second_phone_is_asked_about_a_revoked_deal_too(client, sheet, traveller):
    tap(client, sheet, "lielais lost plain", 1)
    tap(client, sheet, "penalty", 1)
    traveller.shift(20)
    assert 'id="echo"' in tap(client, sheet, "lielais lost plain", 1, page="b", confirmed="").text
    assert len(fresh(sheet).entries) == 2


@pytest.mark.parametrize("since", [[("passed",), ("undo",)], [("penalty", 1)]])
def test_a_tap_that_missed_another_change_is_not_taken_as_written(client, sheet, since):
    for what in (WON, *since):
        tap(client, sheet, *what)
    assert "nupat ir mainīta" in tap(client, sheet, *WON, version=len(since), page="b").text


@pytest.mark.parametrize(
    ("what", "who"),
    [
        ("galds", 1),
        ("zole won plain", 7),
        ("zole won", 1),
        ("penalty", ""),
        ("penalty x", ""),
        ("", 1),
    ],
)
def test_what_no_keypad_sends_is_refused(client, sheet, what, who):
    assert "tā beigties nevarēja" in tap(client, sheet, what, who).text
    assert fresh(sheet).version == 0


def test_a_sheet_needs_three_different_names(client, db):
    for names in (["Anna", "Līga"], ["Anna", "Līga", "ANNA"], ["Anna", "Līga", "\u200b"]):
        assert start(client, *names).status_code == 200
    assert not Sheet.objects.exists()


def test_an_idle_sheet_is_purged_unless_it_is_a_tournaments(sheet, desk, traveller):
    desk_step(desk, held(desk, NAMES[:3]), "start")
    for days, left in ((29, 2), (2, 1)):
        traveller.shift(timedelta(days))
        keeping.purge()
        assert Sheet.objects.count() == left
    assert Sheet.objects.get().table


def test_a_tap_whose_answer_was_lost_is_written_once(client, sheet, traveller):
    for _again in range(3):
        page = tap(client, sheet, *WON, id="t1", confirmed="")
        assert (totals(page), page.context["course"]["lastTaps"]) == ([-1, 2, -1], ["t1"])
        traveller.shift(10)
    for _again in range(2):
        tap(client, sheet, "undo", page="b", id="t2")
        assert totals(tap(client, sheet, *WON, id="t1", version=0)) == [0, 0, 0]


def test_taps_that_waited_arrive_together_and_a_keeper_who_was_overtaken_is_asked(client, sheet):
    for version in range(2):
        tap(client, sheet, *WON, id=f"a{version}", version=version, confirmed="")
    page = tap(client, sheet, *WON, id="b", page="b", version=1, confirmed="")
    assert page.context["question"] == "<i>Jānis</i>: lielais, uzvarēja"
    assert 'id="write-tap"' not in tap(client, sheet, "undo", id="c", version=1).text
    assert len(fresh(sheet).entries) == 2
    assert totals(tap(client, sheet, *WON, id="b", page="b")) == [-3, 6, -3]
    assert "ir mainījušies" in tap(client, sheet, *WON, id="d", size=4).text


def test_a_rounds_last_tap_is_answered_even_after_the_next_draw(client, desk):
    desk_step(desk, tournament := held(desk, NAMES[:3], deals=1), "start")
    tap(client, sheet := Sheet.objects.get(), *WON, id="last")
    desk_step(desk, tournament, "start")
    assert 'data-outcome=""' in tap(client, sheet, *WON, id="last", version=0).text


def test_swearing_in_a_sheets_names_is_masked(client, db):
    page = client.get(start(client, "Anna", "Fucker", "Līga").url)
    assert ("******" in page.text, "Fucker" in page.text) == (True, False)
