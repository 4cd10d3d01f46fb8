"""Judging a player's deals once, what their page makes of it, and their mistakes as puzzles."""

from dataclasses import replace
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

import tests.games.bots.conftest  # noqa: F401
from accounts import own_data
from games.bots import pool
from games.bots.lessons import judge_for_review
from games.models import DealRecord, LoggedMove, Session
from ratings.formula import UNIT
from ratings.models import Rating
from tests.moderation.steps import play_session
from tests.support.tables import logged_in, make_user
from tests.training.steps import BLUNDERED, cards_in
from training.insights import figures, judging, views
from training.insights.habits import Habit, diagnose
from training.models import JudgedDeal, Learner, Slip


@pytest.fixture
def judged_views(monkeypatch):
    """The judge thinks in this process, and notes what it was asked."""
    asked = []

    def judge(view, rounds):
        asked.append(view)
        return judge_for_review(view, rounds)

    monkeypatch.setattr(pool, "judge_sync", judge)
    return asked


@pytest.fixture
def session(now, users, judged_views):
    play_session(users, BLUNDERED, 2)
    return Session.objects.get()


def ask(client, url):
    response = client.post(url)
    while "<progress" in response.text and not response.context["problem"]:
        response = client.post(url, {"done": response.context["done"]})
    return response


@pytest.mark.parametrize(
    ("slips", "deals", "is_named"),
    [([1] * 12, 100, True), ([9, 9], 100, False), ([1] * 12, 20, False), ([1] * 12, 900, False)],
)
def test_a_habit_needs_many_slips_many_deals_and_a_real_rate(slips, deals, is_named):
    found = diagnose([(Habit.KEEPS_POINTS, cost) for cost in slips], deals)
    assert bool(found) is is_named


def test_a_sessions_costliest_are_judged_once_and_only_for_their_owner(
    session, users, judged_views
):
    url, client = f"/insights/session/{session.pk}/", logged_in(users[0])
    assert url in client.get(f"/session/{session.pk}/").text
    costly = ask(client, url).context["costly"]
    assert [(each.why.worse, each.why.better) for each in costly[:2]] == [("pick", "zole")] * 2
    assert len(costly) == 3
    assert {view.seat for view in judged_views} == {0}
    judged_views.clear()
    assert ask(client, url).context["costly"] == costly
    assert "Tava izvēle" in client.get(f"/session/{session.pk}/").text
    assert not judged_views
    slip = costly[0].slip.pk
    for other in (logged_in(users[1]), logged_in(make_user("Boss", is_superuser=True)), Client()):
        assert "Tava izvēle" not in other.get(f"/session/{session.pk}/").text
        assert other.get(f"/insights/mistakes/{slip}/").status_code in (302, 404)
    assert logged_in(make_user("Zane")).post(url).status_code == 404


def test_a_stand_ins_moves_are_not_the_players(session, users):
    LoggedMove.objects.filter(number=1).update(mover="stand_in")
    ask(logged_in(users[0]), "/insights/judge/")
    assert {each.bidding for each in JudgedDeal.objects.all()} == {0}


def test_the_page_adds_up_and_goes_with_the_account(session, users):
    client = logged_in(users[0])
    assert client.get("/insights/").context["waiting"] == 2
    assert ask(client, "/insights/judge/")["HX-Refresh"] == "true"
    page = client.get("/insights/").context
    assert page["luck"].score == sum(row.scores[0] for row in DealRecord.objects.exclude(scores=[]))
    assert page["luck"].choices == -round(2 * page["losses"].total) < 0
    assert [(str(monday), week) for monday, week, _ in page["weeks"]] == [
        ("2027-01-11", page["losses"])
    ]
    assert page["losses"].by_part[2] > 1, "The won deals were thrown in."
    assert (page["remedy"], page["has_peers"]) == (None, False)
    assert len(own_data.collect(users[0])["insights"]["deals"]) == 2
    own_data.delete_account(users[0].pk)
    assert [model.objects.count() for model in (JudgedDeal, Slip, Learner)] == [0, 0, 0]


def test_peers_are_shown_only_as_the_mean_of_five_of_like_rating(session, users, monkeypatch):
    monkeypatch.setattr(figures, "FEWEST_DEALS", 1)
    row, own = DealRecord.objects.first(), Rating.objects.get(user=users[0]).value
    for number, gap in enumerate((500, 0, 50, -50, 90, -90)):
        assert figures.peers(users[0]) is None
        judging.note_visit(peer := make_user(f"Cilvēks{'abcdef'[number]}"))
        Rating.objects.create(user=peer, value=own + gap * UNIT, deals=50)
        parts = dict.fromkeys(("prospects", "burying", "declaring", "defending", "ducking"), 0)
        peer.judged_deals.create(
            deal=row, played_at=timezone.now(), score=0, has_pules=False, bidding=number, **parts
        )
    assert figures.peers(users[0]).by_part == (3, 0, 0, 0, 0)


def test_a_mistake_comes_back_until_it_is_solved_on_another_day(session, users, now):
    client = logged_in(users[0])
    ask(client, "/insights/judge/")
    url = client.get("/insights/mistakes/next/").url
    assert cards_in(client.get(url).text) == set(BLUNDERED.dealt[0])
    assert client.get(f"{url}answer/").url == url
    for choice in ("pass", "zole"):
        assert "atgriezīsies rīt" in client.post(url, {"choice": choice}, follow=True).text
    assert client.get("/insights/mistakes/next/").url != url
    now.shift(timedelta(days=1))
    assert client.get("/insights/mistakes/next/").url == url
    for _ in range(2):
        assert "ir atrisināts" in client.post(url, {"choice": "zole"}, follow=True).text
    now.shift(timedelta(days=2))
    assert client.get("/insights/mistakes/next/").url != url


def test_unasked_judging_is_only_for_learners_when_idle_and_within_the_budget(
    session, users, monkeypatch
):
    judging.note_visit(users[0])
    monkeypatch.setattr(judging, "UNASKED", replace(judging.UNASKED, count=1))
    for is_idle in (False, True):
        monkeypatch.setattr(pool, "is_idle", lambda answer=is_idle: answer)
        judging.judge_while_idle()
        assert [each.user for each in JudgedDeal.objects.all()] == [users[0]] * is_idle


def test_asking_has_a_limit_that_keeps_what_is_done(session, users, monkeypatch):
    monkeypatch.setattr(views, "ASKED", replace(views.ASKED, count=1))
    assert "limits ir sasniegts" in ask(logged_in(users[0]), "/insights/judge/").text
    assert JudgedDeal.objects.count() == 1


def test_a_retry_begins_at_the_decision_and_shows_no_hidden_card(session, client):
    url = f"/deal/{DealRecord.objects.first().pk}/lessons/0/"
    page = client.get(f"{url}1/")
    assert cards_in(page.text) == {*BLUNDERED.dealt[0], *BLUNDERED.talon}
    assert "Tavs gājiens" in client.post(f"{url}1/", {"choice": ["JH", "JD"]}).text
    for path in (f"{url}3/", f"{url}99/", url.replace("/0/", "/1/0/")):
        assert client.get(path).status_code == 404
    Session.objects.update(private=True)
    assert client.get(f"{url}1/").status_code == 404
