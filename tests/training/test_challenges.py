"""Sending, playing and ending a challenge, and what it shows to whom."""

import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts import own_data
from accounts.models import FOREVER, User
from clubs.models import Club
from games.bots.decisions import after_choice, choices_made
from games.engine import DECK
from games.tables import housekeeping
from lobby.company import friends
from notifications.models import Notification
from tests.support.tables import logged_in, make_user
from tests.training.steps import cards_in, move, play_on, played
from training.challenges import actions, ranking, results, side_by_side
from training.models import Challenge, Play
from training.sets import dealing, opponents

pytestmark = pytest.mark.usefixtures("quick_opponents")


@pytest.fixture
def committed(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def send(author, *invited, by_link=False, size=3):
    return actions.send(author, "here", actions.Terms(size, 3, by_link, [u.pk for u in invited]))


def play(challenge, user, style, count=3):
    return play_on(actions.begin(challenge, user, "here"), style, count)


def told(user):
    return list(Notification.objects.filter(user=user).values_list("kind", "sender__username"))


def test_equal_totals_share_a_place_and_a_win_and_nobody_wins_alone():
    assert ranking.places({1: 4, 2: 4, 3: -2}) == {1: 1, 2: 1, 3: 3}
    records = ranking.running_score([{1: 4, 2: 4, 3: -2}, {1: 9}, {2: -1, 3: -5}])
    assert [(r.user_id, r.wins, r.played, r.points) for r in records] == [
        (2, 2, 2, 3),
        (1, 1, 1, 4),
        (3, 0, 2, -7),
    ]


def test_the_form_sends_only_to_friends(now, users):
    anna, janis, olga = users
    friends.befriend(anna, janis), friends.befriend(janis, anna)
    client, terms = logged_in(anna), {"size": 12, "days": 7}
    assert "Izvēlies, ko izaicināt" in client.post("/challenges/", terms).text
    assert "vairs nav pieejams" in client.post("/challenges/", terms | {"friends": olga.pk}).text
    assert "vairs nav pieejams" in client.post("/challenges/", {"size": 99, "days": 7}).text
    client.post("/challenges/", terms | {"friends": janis.pk})
    challenge = Challenge.objects.get()
    assert challenge.deals.count() == 12
    assert challenge.closes_at - challenge.created_at == timedelta(days=7)
    assert (told(janis), told(olga)) == ([("challenge_sent", anna.username)], [])
    assert challenge.get_absolute_url() in logged_in(janis).get("/lobby/").text
    for outsider in (logged_in(olga), Client()):
        page = outsider.post(f"{challenge.get_absolute_url()}begin/", {"name": "Zane"}, follow=True)
        assert "tikai tiem" in page.text
        assert janis.username not in page.text
    assert not User.objects.filter(is_guest=True).exists()


def test_a_member_sends_it_to_their_club_and_a_stranger_cannot(now, users):
    club = Club.objects.create(name="Ogres zolmaņi", town="Ogre")
    for user, role in zip(users, ("owner", "member", "asking"), strict=True):
        club.memberships.create(user=user, role=role)
    for sender in users[1:]:
        logged_in(sender).post("/challenges/", {"size": 3, "days": 1, "circles": club.pk})
    assert {each.user for each in Challenge.objects.get().challengers.all()} == set(users[:2])
    assert told(users[0]) == [("challenge_sent", users[1].username)]


def test_nothing_of_a_deal_shows_before_one_has_finished_it(now, users):
    challenge = send(users[0], users[1], by_link=True)
    first, url = play(challenge, users[0], "basic"), challenge.get_absolute_url()
    play(challenge, users[1], 1, count=1)
    for viewer, seen in ((logged_in(users[1]), 1), (logged_in(users[2]), 0), (Client(), 0)):
        [row] = [row for row in viewer.get(url).context["rows"] if row.user == users[0]]
        assert row.scores == [*first.scores[:seen], *[None] * (3 - seen)]
        assert (row.total, row.place) == (None, None)
        for path in ("", "3/", "3/analysis/", "3/lessons/", "3/lessons/0/", "2/lessons/2/"):
            page = viewer.get(url + path, follow=True)
            assert not cards_in(page.text)
            assert challenge.seed not in page.text
        assert not move(viewer, f"{url}3/", 0, "pick").content
    assert [len(each["deals"]) for each in own_data.collect(users[1])["challenges"]] == [1]


def test_it_ends_when_all_who_were_asked_have_finished_or_declined(now, users, committed):
    anna, janis, olga = users
    challenge = send(*users)
    with committed():
        totals = {anna: sum(play(challenge, anna, "basic").scores)}
    assert ("challenge_finished", anna.username) in told(janis)
    with committed():
        totals[janis] = sum(play(challenge, janis, 3).scores)
    assert (
        "vēl nav pabeidzis"
        in logged_in(anna).post(f"/challenge/{challenge}/close/", follow=True).text
    )
    logged_in(olga).post(f"/challenge/{challenge}/decline/")
    assert Challenge.objects.get().is_closed
    best = [user for user in totals if totals[user] == max(totals.values())]
    for user in totals:
        lost = ("challenge_lost", best[0].username)
        assert told(user) == [("challenge_won", None) if user in best else lost]
    assert told(olga) == []


def test_at_the_deadline_only_those_who_finished_in_time_are_placed(now, users):
    challenge = send(users[0], by_link=True)
    play(challenge, users[0], "easy"), play(challenge, users[1], 1)
    late = play(challenge, users[2], "basic", count=2)
    now.shift(timedelta(days=3, minutes=1))
    assert [actions.announce_next(), actions.announce_next()] == [True, False]
    assert len(told(users[2])) == 1
    play_on(late, "basic", 1)
    assert results.totals(challenge).keys() == {users[0].pk, users[1].pk}
    assert "par vēlu" in logged_in(users[2]).get(challenge.get_absolute_url()).text
    assert "ir beidzies" in Client().post(f"/challenge/{challenge}/begin/", {"name": "Zane"}).text


def test_again_is_one_challenge_for_all_who_tap_and_the_group_keeps_its_score(now, users):
    anna, janis, olga = users
    first = send(anna, by_link=True)
    one = [sum(play(first, user, style).scores) for user, style in ((anna, 1), (janis, "basic"))]
    assert "Vispirms" in logged_in(olga).post(f"/challenge/{first}/again/", follow=True).text
    urls = {logged_in(user).post(f"/challenge/{first}/again/").url for user in (janis, anna, anna)}
    second = Challenge.objects.get(previous=first)
    assert urls == {second.get_absolute_url()}
    assert ("challenge_sent", janis.username) in told(anna)
    assert {d.deck for d in first.deals.all()}.isdisjoint(d.deck for d in second.deals.all())
    two = [sum(play(second, user, style).scores) for user, style in ((anna, "basic"), (janis, 2))]
    logged_in(janis).post(f"/challenge/{second}/close/")
    assert {user: (r.wins, r.points) for user, r in results.running_score(second)} == {
        user: ((one[n] == max(one)) + (two[n] == max(two)), one[n] + two[n])
        for n, user in enumerate((anna, janis))
    }


@pytest.mark.django_db(transaction=True)
def test_two_who_tap_again_at_once_get_the_same_challenge(users, monkeypatch):
    first = send(*users[:2])
    play(first, users[0], 1), play(first, users[1], 2)
    barrier, dealt, sent = threading.Barrier(2, timeout=20), actions._dealt, []
    monkeypatch.setattr(actions, "_dealt", lambda each: (barrier.wait(), dealt(each))[1])

    def tap(user):
        sent.append(actions.again(first, user, "here"))
        connection.close()

    threads = [threading.Thread(target=tap, args=[user]) for user in users[:2]]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert sent == [Challenge.objects.get(previous=first)] * 2


def test_a_guests_result_outlives_them_under_an_anonymous_name(now, users):
    challenge, stranger = send(users[0], by_link=True), Client()
    assert "errorlist" in stranger.post(f"/challenge/{challenge}/begin/", {"name": "!"}).text
    assert stranger.post(f"/challenge/{challenge}/begin/", {"name": "Zane"}).url.endswith("/1/")
    guest = User.objects.get(username__startswith="Zane#")
    play(challenge, guest, "basic"), play(challenge, users[0], 1)
    before = results.totals(challenge)
    now.shift(timedelta(days=15))
    housekeeping.purge()
    assert results.totals(challenge) == before
    page = logged_in(users[0]).get(challenge.get_absolute_url()).text
    assert ("Zane" in page, f"Anonīms {guest.pk}" in page) == (False, True)


def test_the_banned_the_ignored_and_the_greedy_are_refused(now, users, monkeypatch):
    anna, janis, olga = users
    janis.ignored.add(anna)
    challenge = send(anna, janis, olga, by_link=True)
    assert told(janis) == []
    User.objects.filter(pk=olga.pk).update(banned_until=FOREVER)
    assert "liegts" in logged_in(olga).post(f"/challenge/{challenge}/begin/", follow=True).text
    assert (
        "liegts" in logged_in(olga).post("/challenges/", {"size": 3, "days": 1, "by_link": 1}).text
    )
    has_form = ['id="send-challenge"' in logged_in(u).get("/challenges/").text for u in users]
    assert has_form == [True, True, False]
    monkeypatch.setattr(actions, "MOST_PLAYERS", 2)
    assert "nav brīvu vietu" in logged_in(janis).get(challenge.get_absolute_url()).text
    for limit, sender in (("FROM_ONE_ADDRESS", janis), ("FROM_ONE_ACCOUNT", anna)):
        with monkeypatch.context() as patch:
            patch.setattr(actions, limit, replace(getattr(actions, limit), count=1))
            with pytest.raises(actions.ChallengeRefusedError, match="daudz izaicinājumu"):
                send(sender)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_ways_part_at_the_first_choice_of_the_players_that_differs(number):
    cards = dealing.laid_out(dealing.deck("seed", "code", number), number)
    own, others = played(cards, "basic"), [played(cards, style) for style in range(6)]
    first, *rest = side_by_side.lines(own, "me", [("twin", own), *(("x", d) for d in others)])
    assert (first.names[:2], first.parting) == (["me", "twin"], None)
    assert rest
    for line in rest:
        pairs = zip(choices_made(line.deal), choices_made(own), strict=False)
        assert (line.parting.choice, line.parting.instead_of) == next(
            p for p in pairs if p[0] != p[1]
        )
        assert line.parting.phase != "playing" or line.parting.choice in (
            *cards.dealt[0],
            *cards.talon,
        )


def test_a_deal_that_ended_early_stands_beside_whole_ones(now, users):
    challenge = send(users[0], users[1])
    play(challenge, users[0], "basic", count=1)
    own = actions.begin(challenge, users[1], "here").plays.get()
    challenge.deals.update(deck=" ".join(DECK))
    own.deal.refresh_from_db()
    for user, bid in zip(users, ("zole", "maza_zole"), strict=False):
        deal = played(after_choice(own.deal.cards, bid), "basic")
        Play.objects.filter(entry__user=user, deal=own.deal).update(
            history=opponents.history_of(deal), finished_at=timezone.now(), score=0
        )
    rows = logged_in(users[1]).get(f"/challenge/{challenge}/1/").context["trick_rows"]
    assert [[cell is not None for cell in row] for row in rows] == [
        [True] * 2,
        *[[False, True]] * 7,
    ]


def test_pages_make_as_many_queries_with_more_players(now, users):
    challenge, client, counts = send(users[0], by_link=True), logged_in(users[0]), []
    play(challenge, users[0], "basic")
    client.get("/challenges/")
    for newcomers in (users[1:], [make_user(f"Cilvēks{letter}") for letter in "abcd"]):
        for style, user in enumerate(newcomers):
            play(challenge, user, style)
        with CaptureQueriesContext(connection) as queries:
            for path in ("/challenges/", f"/challenge/{challenge}/", f"/challenge/{challenge}/1/"):
                assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
