"""An attempt at the daily deals: playing it, what it shows, and the turn of the day."""

import re
from datetime import timedelta

import pytest
from django.core.cache import cache
from django.utils import timezone
from django.utils.html import strip_tags

from accounts import own_data
from accounts.models import FOREVER, User
from games import tables
from games.bots import pool
from games.bots.decisions import after_choice
from games.engine import DECK, Phase, outcome, read_record, seat_view
from games.engine.shuffle import Shuffle, commitment
from games.models import DealRecord
from lobby.company import friends
from ratings.models import Rating
from tests.support.tables import logged_in, make_user, seated
from tests.training.steps import (
    SEED,
    cards_in,
    chooser,
    listed,
    make_day,
    move,
    play_deals,
    stock_puzzles,
)
from training.daily import boards, days, preparing
from training.models import Day, Play, Reply, SetDeal, SetEntry
from training.sets import dealing, opponents, playing

pytestmark = pytest.mark.usefixtures("quick_opponents")

TODAY = "/daily/2027-01-13/"
HOUR = timedelta(hours=1)


def begin(user):
    client = logged_in(user)
    return client, client.post(f"{TODAY}begin/").url


def current(user):
    return Play.objects.get(entry__user=user, finished_at=None)


def test_a_deal_shows_no_hidden_card_until_it_is_over_and_costs_no_seat(day, users):
    table = seated(users)
    client, url = begin(users[0])
    play, choose = current(users[0]), chooser("basic")
    response = client.get(url)
    while (deal := Play.objects.get(pk=play.pk).restore()).phase is not Phase.OVER:
        view = seat_view(deal, 0)
        assert set(view.hand) <= cards_in(response.text) <= {*view.hand, *view.buried, *deal.plays}
        # No counting aid: only the trick on the table and the one before it.
        assert cards_in(response.text).isdisjoint(deal.plays[:-5])
        assert client.get(f"{url}analysis/").status_code == 404
        response = move(client, url, deal.move_count, *choose(deal).split())
    assert SetEntry.objects.get(user=users[0]).scores == [dealing.own_score(deal)]
    assert cards_in(client.get(url).text) == set(DECK)
    assert tables.load(table.pk).seat_of(users[0].pk) is not None
    assert not DealRecord.objects.filter(finished_at__isnull=False).exists()
    assert not Rating.objects.exclude(deals=0).exists()


def test_beginning_again_on_another_device_resumes_and_a_stale_click_changes_nothing(day, users):
    phone, url = begin(users[0])
    move(phone, url, 0, "pick")
    laptop, same_url = begin(users[0])
    assert same_url == url
    assert "Noroc divas" in move(laptop, url, 0, "pass").text
    assert current(users[0]).history == "pick"


def test_of_two_requests_that_read_the_same_position_only_the_first_counts(day, users):
    days.begin(day, users[0])
    first, second = current(users[0]), current(users[0])
    cards = first.deal.cards
    playing.store(first, dealing.played(cards, chooser(1), chooser("basic")))
    playing.store(second, dealing.played(cards, chooser(2), chooser("basic")))
    assert len(SetEntry.objects.get(user=users[0]).scores) == 1
    assert Play.objects.get(pk=first.pk).restore() == dealing.played(
        cards, chooser(1), chooser("basic")
    )


def test_a_bad_choice_is_explained_and_changes_nothing(day, users):
    client, url = begin(users[0])
    for choice in ([], ["QX"], ["pick", "pass"], ["\0"]):
        assert "Izvēlies kādu no" in move(client, url, 0, *choice).text
    move(client, url, 0, "pick")
    deal = current(users[0]).restore()
    own, others = deal.hand(0), deal.hand(1)
    for choice in (own[:3], [f"{own[0]} {own[1]}", own[2]]):
        assert "Izvēlies kādu no" in move(client, url, 1, *choice).text
    for choice in ([own[0], others[0]], [own[0], own[0]], ["pass"]):
        assert "Tādas kārts tev nav" in move(client, url, 1, *choice).text
    assert current(users[0]).history == "pick"


def test_a_burials_first_card_stays_on_the_page_until_the_second_comes(day, users):
    client, url = begin(users[0])
    move(client, url, 0, "pick")
    first, second, *_ = current(users[0]).restore().hand(0)
    half = move(client, url, 1, second).text
    assert "Noroc vēl vienu" in half
    assert re.findall(r'name="(\w+)" value="(\w+)"', half) == [("seen", "1"), ("choice", second)]
    assert current(users[0]).history == "pick"
    move(client, url, 1, second, first)
    assert current(users[0]).history == f"pick,{first} {second}"


def test_a_result_labels_both_sides_card_points_at_the_table_and_on_its_own_page(day, users):
    play = play_deals(day, users[0], "basic").plays.filter(contract="lielais").earliest("pk")
    points, client = outcome(play.restore()).declarer_points, logged_in(users[0])
    url = f"{TODAY}{play.deal.number}/"
    for page in (move(client, url, 0), client.get(url)):
        said = " ".join(strip_tags(page.text).split())
        assert f"{points} lielā acis {120 - points} mazo acis" in said


def test_a_page_of_another_release_makes_its_move_and_reloads(day, users):
    client, url = begin(users[0])
    headers = {"HX-Request": "true", "HX-Target": "small-table"}
    response = client.post(f"{url}move/", {"seen": 0, "choice": "pick"}, headers=headers)
    assert (response["HX-Refresh"], current(users[0]).history) == ("true", "pick")


def test_a_stored_reply_outlives_a_change_of_mind_and_a_busy_server_plays_nothing(
    day, users, monkeypatch
):
    row = day.deals.get(number=2)
    first = opponents.reply(row, row.cards)

    def busy(view, seed):
        raise pool.PoolError

    monkeypatch.setattr(pool, "think_fully_sync", busy)
    assert opponents.reply(row, row.cards) == first
    client, url = begin(users[0])
    move(client, url, 0, "pass")
    assert "ir liela slodze" in move(client, url, 1).text
    assert current(users[0]).history == "pass"
    assert Reply.objects.count() == 1


def test_todays_cards_reach_nobody_who_has_not_got_to_them(day, users, client):
    stock_puzzles()
    play_deals(day, users[0], "basic")
    play_deals(day, users[1], "basic", count=1)
    tomorrow = make_day(day.date + timedelta(days=1))
    guest, admin = make_user("Viesis1", is_guest=True), make_user("Boss", is_superuser=True)
    for stranger in (client, *map(logged_in, (users[1], users[2], guest, admin))):
        for path in ("3/", "3/analysis/", "3/lessons/", "week/", ""):
            page = stranger.get(TODAY + path, follow=True)
            assert not cards_in(page.text)
            assert SEED not in page.text
        assert not move(stranger, f"{TODAY}3/", 0, "pick").content
        for path in ("", "1/", "week/"):
            assert stranger.get(tomorrow.get_absolute_url() + path).status_code == 404
        assert stranger.post(f"{tomorrow.get_absolute_url()}begin/").status_code == 404
    assert commitment(SEED) in client.get(TODAY).text
    for outsider in (client, logged_in(guest)):
        assert "vajag kontu" in outsider.post(f"{TODAY}begin/", follow=True).text
    assert day.entries.exclude(user=None).count() == 2


def test_a_day_stays_sealed_while_someone_finishes_it_after_midnight(day, now, users, client):
    play_deals(day, users[0], "basic", count=5)
    now.shift(HOUR)
    assert SEED not in client.get(TODAY).text
    for latecomer in (client, logged_in(users[1])):
        assert "vēl pabeidz" in latecomer.post(f"{TODAY}begin/", follow=True).text
    assert TODAY in logged_in(users[0]).get("/daily/").text
    assert play_deals(day, users[0], "basic", count=1).is_ranked
    assert SEED in client.get(TODAY).text
    assert client.post(f"{TODAY}begin/").url == f"{TODAY}1/"
    guest = User.objects.get(is_guest=True)
    before = listed(client.get(TODAY))
    assert not play_deals(day, guest, 1).is_ranked
    assert listed(client.get(TODAY)) == before
    assert "ārpus ieskaites" in client.get(TODAY).text


def test_once_the_seed_is_out_an_attempt_can_only_be_finished_unranked(day, now, users, client):
    play_deals(day, users[0], "basic", count=5)
    now.shift(1.5 * HOUR)
    assert SEED in client.get(TODAY).text
    entry = play_deals(day, users[0], "basic", count=1)
    assert entry.finished_at
    assert [name for _, name, _ in listed(client.get(TODAY)) if name == users[0].username] == []
    assert boards.streak(users[0].pk) == 0


@pytest.mark.parametrize("is_settled", [False, True])
def test_finishing_late_changes_nobody_elses_figures(day, now, users, is_settled):
    play_deals(day, users[0], 1, count=4)
    play_deals(day, users[1], "easy")
    now.shift(2 * HOUR)
    if is_settled:
        boards.settle(day)
    other = logged_in(users[1])

    def figures():
        cache.clear()
        page = other.get(TODAY)
        fates = [other.get(f"{TODAY}{number}/").context["fates"] for number in range(1, 7)]
        return listed(page), page.context["played"], fates

    before = figures()
    assert play_deals(day, users[0], 1, count=2).finished_at
    assert figures() == before


def test_the_friends_board_has_only_friends_and_places_them_among_themselves(day, users):
    anna, janis, olga = users
    for user, style in zip(users, (1, "basic", "basic"), strict=True):
        play_deals(day, user, style)
    friends.befriend(anna, janis), friends.befriend(janis, anna), friends.befriend(anna, olga)
    for path in ("/daily/", "/daily/week/"):
        rows = listed(logged_in(anna).get(f"{path}?among=friends"))
        assert [row[:2] for row in rows if row[0]] == [(1, janis.username), (2, anna.username)]


def test_a_banned_player_neither_begins_nor_moves(day, users):
    client, url = begin(users[0])
    User.objects.update(banned_until=FOREVER)
    assert "liegts spēlēt" in move(client, url, 0, "pick").text
    assert "liegts spēlēt" in logged_in(users[1]).post(f"{TODAY}begin/", follow=True).text
    assert Play.objects.get(entry__user__isnull=False).history == ""


def test_a_day_is_dealt_once_from_its_seed_even_after_a_failure(now, client, monkeypatch):
    assert "Kārtis tiek dalītas" in client.get("/daily/").text
    Day.objects.update(seed=SEED, claimed_until=timezone.now() + HOUR)
    preparing.prepare_next()
    assert not SetDeal.objects.exists()

    now.shift(2 * HOUR)
    think = pool.think_fully_sync

    def failing(view, seed):
        if SetDeal.objects.count() == 3:
            raise pool.PoolError
        return think(view, seed)

    def prepare():
        while preparing.waiting(timezone.now()).exists():
            preparing.prepare_next()

    monkeypatch.setattr(pool, "think_fully_sync", failing)
    with pytest.raises(pool.PoolError):
        prepare()
    monkeypatch.setattr(pool, "think_fully_sync", think)
    prepare()
    day = Day.objects.get(is_ready=True)
    assert [len(entry.scores) for entry in day.entries.all()] == [6, 6, 6]
    draws = [row.draw for row in day.deals.all()]
    assert draws == sorted(set(draws))
    for row in day.deals.all():
        assert row.deck.split() == Shuffle(SEED, ("2027-01-13", str(row.draw), "")).deck()
    assert [row.cards.forehand for row in day.deals.all()] == [0, 1, 2, 0, 1, 2]
    days.order(day.date)
    assert Day.objects.get().seed == SEED


def test_a_deal_that_no_card_of_the_player_can_change_is_skipped():
    def strong(deal):
        return "zole"

    sweep = " ".join((*DECK[8:16], *DECK[:8], *DECK[16:]))
    assert not dealing.leaves_a_say(dealing.laid_out(sweep, 2), strong)
    contest = "QC QS JH KD 9D 8D AC TS QH JS TD 7D TC AS KS 9H QD JD JC KC 9C 9S AH KH AD TH"
    assert dealing.leaves_a_say(dealing.laid_out(contest, 1), strong)


def test_the_download_has_finished_deals_only_and_deletion_takes_everything(day, users):
    entry = play_deals(day, users[0], "basic", count=2)
    unfinished = current(users[0])
    playing.store(unfinished, after_choice(unfinished.restore(), "pick"))
    (kept,) = own_data.collect(users[0])["daily_deals"]
    deals = [read_record(record)[0].deal for record in kept["deals"]]
    assert [dealing.own_score(deal) for deal in deals] == kept["scores"] == entry.scores
    own_data.delete_account(users[0].pk)
    assert not SetEntry.objects.exclude(user=None).exists()
    assert Play.objects.count() == 18
