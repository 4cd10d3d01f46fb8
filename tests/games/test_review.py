import json
import random
import re

import pytest

from accounts.limits import allow
from games import tables
from games.bots import pool
from games.bots.arena import PLAYERS, play_out
from games.bots.decisions import after_choice
from games.engine import DECK, Action, Move, Rules, card_points, deal_from
from games.models import DealRecord
from games.review import panels
from games.review.panels import ANALYSES
from tests.support.tables import click, logged_in, make_user, moves_of, pinned_deal, play, seated


def finished(users, name, **options):
    deal = pinned_deal(name)
    play(seated(users, deal, **options), users, moves_of(deal))
    return deal, f"/deal/{DealRecord.objects.get().pk}/"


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
    hopeless = deal_from([*DECK[16:24], *DECK[:16], *DECK[24:]], Rules.P, 0)
    deal = play_out(after_choice(hopeless, "pick"), [PLAYERS["basic"]] * 3, random.Random(0))
    play(seated(users, deal), users, moves_of(deal))
    url, client = f"/deal/{DealRecord.objects.get().pk}/", logged_in(users[1])
    assert f"{url}lessons/1/" in client.get(url).text
    assert f"{url}lessons/0/" in client.get(f"{url}?hand=0").text
    assert client.get(f"{url}lessons/3/").status_code == 404

    monkeypatch.setattr(panels, "REPORT_SECONDS", 0)
    done = []
    while "<progress" in (page := client.get(f"{url}lessons/0/")).text:
        done.append(page.context["done"])
    assert done == list(range(1, len(done) + 1)) != []
    assert page.context["moments"][0].better == "pass"
    assert "(trumpji: 0, parasto mastu dūži: 2) lielais uzvar tikai ap 0%" in page.text

    monkeypatch.delattr(pool, "judge_sync")
    assert client.get(f"{url}lessons/0/").text == page.text


def test_a_replay_links_to_its_original_and_compares_the_results(users, client):
    deal = play_out(deal_from(DECK, Rules.P, 0), [PLAYERS["basic"]] * 3, random.Random(0))
    play(seated(users, deal), users, moves_of(deal))
    original = f"/deal/{DealRecord.objects.get().pk}/"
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
