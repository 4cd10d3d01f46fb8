import json
import random
import re
from dataclasses import replace

import pytest
from django.db import connection

from accounts.limits import allow
from games import tables
from games.bots import pool
from games.bots.analysis import Analysis, Option, Step, Worth
from games.bots.arena import PLAYERS, play_out
from games.bots.decisions import after_choice, after_choices
from games.engine import DECK, Action, Move, Rules, card_points, deal_from
from games.engine.seats import Lineup
from games.flow.events import Mover
from games.models import DealRecord, LoggedMove
from games.review import panels
from games.review.chart import chart
from games.review.panels import ANALYSES
from games.review.turns import rescues, turns
from tests.support.tables import (
    click,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    run_out,
    seated,
)

TOP_TRUMPS = deal_from(DECK, Rules.P, 0)
HOPELESS = deal_from([*DECK[16:24], *DECK[:16], *DECK[24:]], Rules.P, 0)


def stored(users, deal, **options):
    play(seated(users, deal, **options), users, moves_of(deal))
    return f"/deal/{DealRecord.objects.get().pk}/"


def finished(users, name, **options):
    deal = pinned_deal(name)
    return deal, stored(users, deal, **options)


def played_out(deal):
    return play_out(deal, [PLAYERS["basic"]] * 3, random.Random(0))


def conceded(deal):
    return deal.after(deal.declarer, Move(Action.CONCEDE))


def lessons(client, url, hand):
    while "<progress" in (page := client.get(f"{url}lessons/{hand}/")).text:
        pass
    return page


def worths(page):
    return json.loads(re.search(r'id="worths"[^>]*>(.*?)</script>', page.text)[1])


@pytest.mark.parametrize("name", ["lielais ends with 61", "zole ends with 60"])
def test_the_analysis_prices_every_legal_card(users, client, name):
    deal, url = finished(users, name)
    assert len(set(re.findall(r'data-card="(..)"', client.get(url).text))) == 26
    page = client.get(f"{url}analysis/")
    steps = worths(page)
    assert len(steps) == 24
    assert len(steps[0]) == 8
    taken = [card for t in deal.tricks if t.winner == deal.declarer for card in t.cards]
    points = card_points([*taken, *deal.buried])
    assert steps[-1] == {deal.plays[-1]: [points, points >= 61]}
    assert page.text.count("<circle") == 25


@pytest.mark.parametrize(
    ("name", "analysed"),
    [
        ("maza zole made", True),
        ("lielais concedes before a card is played", True),
        ("zole concedes holding 31", True),
        ("galds: most tricks loses", False),
    ],
)
def test_every_kind_of_finished_deal_has_a_page(users, client, name, analysed):
    _, url = finished(users, name)
    assert ("Ja visas kārtis būtu redzamas" in client.get(url).text) == analysed
    assert client.get(f"{url}analysis/").status_code == (200 if analysed else 404)


def test_a_deal_in_progress_has_no_page(users):
    deal = pinned_deal("lielais ends with 61")
    play(seated(users, deal), users, moves_of(deal)[:-1])
    url = f"/deal/{DealRecord.objects.get().pk}/"
    admin = make_user("Saimnieks", is_superuser=True)
    for user in (users[0], admin):
        paths = (url, f"{url}analysis/", f"{url}lessons/0/")
        assert {logged_in(user).get(path).status_code for path in paths} == {404}


def test_a_private_deal_opens_only_for_its_players_even_when_cached(users, client):
    _, url = finished(users, "maza zole conceded", private=True)
    for path in (url, f"{url}analysis/", f"{url}lessons/0/"):
        assert logged_in(users[0]).get(path).status_code == 200
        assert logged_in(make_user(f"Svešais{len(path)}")).get(path).status_code == 404
        assert client.get(path).status_code == 404


def test_new_analyses_are_limited_and_cached_ones_are_not(users):
    _, url = finished(users, "maza zole conceded")
    while allow(ANALYSES, users[0].pk):
        pass
    eager = logged_in(users[0])
    assert eager.get(f"{url}analysis/").status_code == 429
    assert logged_in(users[1]).get(f"{url}analysis/").status_code == 200
    assert eager.get(f"{url}analysis/").status_code == 200


def test_a_review_shows_its_progress_then_the_hopeless_bid_and_is_cached(users, monkeypatch):
    url, client = stored(users, played_out(after_choice(HOPELESS, "pick"))), logged_in(users[1])
    assert f"{url}lessons/1/" in client.get(url).text
    assert f"{url}lessons/0/" in client.get(f"{url}?hand=0").text
    assert client.get(f"{url}lessons/3/").status_code == 404

    monkeypatch.setattr(panels, "REPORT_SECONDS", 0)
    done = []
    while "<progress" in (page := client.get(f"{url}lessons/0/")).text:
        done.append(page.context["done"])
    assert done == list(range(1, len(done) + 1)) != []
    assert page.context["moments"][0].better == "pass"
    assert "(trumpji: 0, parasto mastu dūži: 2) lielais neuzvar gandrīz nekad" in page.text

    monkeypatch.delattr(pool, "judge_sync")
    assert client.get(f"{url}lessons/0/").text == page.text


@pytest.mark.parametrize("index", range(3))
def test_a_rondo_is_played_again_at_four_seats_with_the_chosen_hand(four, index):
    deal = pinned_deal("the dealer loses")
    deal = replace(deal, lineup=Lineup.led_by(1, 4))
    play(seated(four, deal), four, moves_of(deal))
    browser = logged_in(again := make_user("Zane"))
    browser.post(f"/play/again/{DealRecord.objects.earliest('pk').pk}/", {"seat": index})
    state = click(tables.table_of(again.pk), again, "ready")
    assert state.current_deal == deal.as_dealt
    assert state.hand_of(state.seat_of(again.pk)) == index


def test_a_replay_links_to_its_original_and_compares_the_results(users, client):
    deal = played_out(TOP_TRUMPS)
    original = stored(users, deal)
    again = make_user("Pēteris")
    browser = logged_in(again)
    browser.post(original.replace("deal", "play/again"), {"seat": deal.declarer, "level": "basic"})
    table = tables.table_of(again.pk)
    click(table, again, "ready")
    moves = [Move(Action.BID, "zole"), Move(Action.CONCEDE)]
    play(table, [again] * 3, [(deal.declarer, move) for move in moves])
    page = browser.get(f"/deal/{DealRecord.objects.latest('pk').pk}/")
    replay = page.context["replay"]
    assert (replay.then.name, replay.then.score) == (users[deal.declarer].username, 14)
    assert (replay.now.name, replay.now.score) == ("Pēteris", -16)
    assert f'href="{original}?hand={deal.declarer}"' in page.text
    assert client.get(original).context["replay"] is None
    assert "Zole (Pēteris), 0 acu" in browser.get(f"{page.wsgi_request.path}?hand=1").text


def test_throwing_in_a_sure_zole_is_the_declarers_mistake_alone(users, client):
    url = stored(users, conceded(after_choice(TOP_TRUMPS, "zole")))
    page = lessons(client, url, 0)
    (moment,) = page.context["moments"]
    assert moment.cost == pytest.approx(14 + 16)
    assert moment.reason.figures == {"chance": 100, "other": 0}
    assert "Atmest kārtis" in page.text
    assert "nekas nebija jāizlemj" in lessons(client, url, 1).text


def test_throwing_in_a_lost_zole_is_no_mistake_beside_the_bid(users, client):
    # The lowest plain cards, against all the trumps.
    weakest = ["TC", "KC", "9C", "TS", "KS", "9S", "KH", "9H"]
    deal = deal_from([*weakest, *(card for card in DECK if card not in weakest)], Rules.P, 0)
    page = lessons(client, stored(users, conceded(after_choice(deal, "zole"))), 0)
    assert [moment.decision.choice for moment in page.context["moments"]] == ["zole"]
    assert not page.context["conceded_out_of_turn"]


def test_a_concession_out_of_turn_is_not_passed_off_as_bad_luck(users, client):
    url = stored(users, conceded(after_choices(TOP_TRUMPS, ["zole", "QC"])))
    page = lessons(client, url, 0)
    assert "šis lēmums nav vērtēts" in page.text
    assert "nepaveicās" not in page.text


def test_nobody_is_blamed_for_the_move_of_a_stand_in(users, client, time_machine):
    table = seated(users, TOP_TRUMPS)
    run_out(table, time_machine)
    play(table, users, [(1, Move(Action.BID, "zole")), (1, Move(Action.CONCEDE))])
    url = f"/deal/{DealRecord.objects.get().pk}/"
    page = lessons(client, url, 0)
    assert page.context["moments"] == []
    assert "Aizvietotāja gājieni netiek vērtēti" in page.text
    assert "Aizvietotāja" not in lessons(client, url, 1).text
    LoggedMove.objects.update(mover=Mover.PERSON)
    assert lessons(client, url, 0).context["moments"][0].better == "zole"


def test_nor_for_a_burial_that_the_stand_in_finished(users, client):
    url = stored(users, conceded(after_choices(TOP_TRUMPS, ["pick", "QC", "QS"])))
    LoggedMove.objects.filter(number=3).update(mover=Mover.STAND_IN)
    page = lessons(client, url, 0)
    assert {moment.decision.choice for moment in page.context["moments"]} <= {"pick", "concede"}
    assert page.context["had_stand_in"]


def test_nor_for_the_cards_that_the_table_plays_after_a_claim(users, client):
    table = seated(users, TOP_TRUMPS)
    play(table, users, [(0, Move(Action.BID, "zole"))])
    click(table, users[0], "claim")
    page = lessons(client, f"/deal/{DealRecord.objects.get().pk}/", 1)
    assert "nekas nebija jāizlemj" in page.text
    assert not page.context["had_stand_in"]


@pytest.mark.parametrize(
    ("before", "after", "only_jani"),
    [(91, 90, [True]), (30, 31, [True]), (61, 60, [False]), (95, 20, [False]), (90, 61, [])],
)
def test_the_open_card_view_marks_a_card_that_crosses_any_line(before, after, only_jani):
    was, now = (Worth(points, points >= 61) for points in (before, after))
    step = Step(0, "QC", (Option("QC", now), Option("7D", was)), was, now)
    analysis = Analysis(was, (step,))
    assert [turn.is_only_jani for turn in turns(analysis)] == only_jani
    assert [point.turned for point in chart(analysis).points] == [False, bool(only_jani)]
    assert rescues(analysis) == ({0: "7D"} if only_jani == [False] else {})


def test_busy_workers_are_named_and_no_connection_is_held_meanwhile(
    transactional_db, users, client, monkeypatch
):
    url, held = stored(users, conceded(after_choice(TOP_TRUMPS, "zole"))), []

    def busy(_):
        held.append(connection.connection)
        raise pool.PoolError

    monkeypatch.setattr(pool, "judge_sync", busy)
    monkeypatch.setattr(pool, "review_sync", busy)
    for part in ("lessons/0/", "analysis/"):
        page = client.get(url + part)
        assert (page.status_code, "Mēģināt vēlreiz" in page.text) == (503, True)
    assert held == [None, None]
