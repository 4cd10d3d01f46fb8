"""Score sheets from stored results, and the limits on what anyone can ask for."""

import pytest
import time_machine
from django.utils import timezone

from games import history, tables
from games.engine import score_sheet
from games.models import DealRecord, Session
from tests.support.tables import click, logged_in, pinned_deals, play_case

WITH_PULES = "a loss adds a personal pule and leaves the common one"


@pytest.fixture
def long_table(users):
    table = play_case(users, "lielais ends with 30")
    first = DealRecord.objects.values().get()
    DealRecord.objects.bulk_create(
        DealRecord(**first | {"id": None, "number": number}) for number in range(2, 251)
    )
    return table


def test_the_stored_sheet_is_the_one_that_replaying_gives(users):
    table = play_case(users, WITH_PULES)
    results, tally = score_sheet(pinned_deals(WITH_PULES))
    sheet = history.whole_sheet(Session.objects.get())
    assert [(each.scores, each.pules) for each in sheet.results] == [
        (each.scores, each.pules) for each in results
    ]
    assert (sheet.totals, sheet.pules) == (tally.totals, tally.pules)
    click(table, users[0], "leave")
    assert history.whole_sheet(Session.objects.get()).totals == tally.final_totals != tally.totals


def test_a_profiles_roles_and_leftover_pules_add_up_to_its_total(users, client):
    click(play_case(users, WITH_PULES), users[0], "leave")
    leftover = score_sheet(pinned_deals(WITH_PULES))[1].pules.leftover_scores
    for user, due in zip(users, leftover, strict=True):
        page = client.get(f"/players/{user.username}/")
        assert page.context["leftover"] == due != 0
        assert page.context["total"] == page.context["career"].scored


def test_a_long_sheet_comes_in_pages_and_reads_no_cards(users, long_table, client):
    session, scores = Session.objects.get(), tables.load(long_table.pk).tally.totals
    DealRecord.objects.update(record={})
    last = client.get(f"/session/{session.pk}/?page=3").context
    assert [line.number for line in last["lines"]] == list(range(201, 251))
    assert all(line.deal_id for line in last["lines"])
    assert last["sheet"].totals == tuple(250 * score for score in scores)
    at_table = logged_in(users[0]).get(f"/session/{session.pk}/sheet/").text
    assert at_table.count("deal-number") == history.LINES_PER_PAGE
    assert f'href="/session/{session.pk}/"' in at_table


def test_long_records_are_limited_by_address_and_for_the_whole_site(long_table, client):
    url = f"/session/{Session.objects.get().pk}/record/"

    def download(address):
        return client.get(url, REMOTE_ADDR=address).status_code

    with time_machine.travel(timezone.now(), tick=False) as clock:
        assert [download(f"127.0.0.{number}") for number in (1, 1, 2)] == [200, 200, 429]
        clock.shift(20)
        assert [download(f"127.0.0.{number}") for number in (1, 1, 2)] == [200, 429, 200]
