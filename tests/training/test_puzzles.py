"""Solving, rating, flagging and finding puzzles."""

import json
from collections import Counter
from datetime import timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

import tests.games.bots.conftest  # noqa: F401
from accounts import own_data
from games.bots import easy, pool
from games.bots.judgement import choice_of
from games.bots.lessons import judge_for_review
from games.bots.reasons import Motive
from games.engine import DECK, seat_view
from games.review.sentences import sentence
from tests.accounts.steps import log_in, sign_up
from tests.support.commands import command
from tests.support.tables import logged_in, make_user, moves_of, play, seated
from tests.training.steps import cards_in, chooser, stock_puzzles
from training.models import FirstTry, Puzzle, Solver
from training.puzzles import completing, finder, rating, stock
from training.sets.dealing import played

pytestmark = pytest.mark.django_db


def answer(client, puzzle, choice):
    return client.post(puzzle.get_absolute_url(), {"choice": choice.split()}, follow=True)


def test_the_shipped_puzzles_cover_every_theme_and_keep_the_margin():
    finds = stock.shipped()
    assert len({find.deck for find in finds}) == len(finds) >= 300
    themes = Counter(find.theme for find in finds)
    assert min(themes[theme] for theme in finder.Theme) >= 15
    for find in finds:
        view = seat_view(find.deal, find.hand)
        assert choice_of(easy.likeliest(view)) not in find.answers
        wrong = max(worth for choice, worth in find.worths.items() if choice not in find.answers)
        assert min(find.worths[choice] for choice in find.answers) >= wrong + 0.5


def test_a_shipped_answer_holds_on_a_new_seed_and_a_wrong_one_does_not():
    find = next(find for find in stock.shipped() if find.theme == "finish")
    view = seat_view(find.deal, find.hand)
    assert finder.holds(view, find.answers, "new")
    assert not finder.holds(view, [find.tempting], "new")


@pytest.mark.parametrize("theme", list(finder.Theme))
def test_nothing_hidden_reaches_a_visitor_before_the_attempt(client, theme):
    (puzzle,) = stock_puzzles(theme)
    find, url = puzzle.find, puzzle.get_absolute_url()
    view = seat_view(find.deal, find.hand)
    why = sentence(find.explain(view, find.answers[-1]).reason)
    refused = client.post(url, {"choice": "nothing"})
    assert "Izvēlies kādu no" in refused.text
    early = [client.get(url + path, follow=True) for path in ("", "answer/?again=QC", "play/")]
    for page in (*early, refused, client.post(f"{url}play/", follow=True)):
        assert cards_in(page.text) == {*view.hand, *view.buried, *find.deal.plays}
        assert why not in page.text
    page = answer(client, puzzle, " ".join(reversed(find.answers[-1].split())))
    assert "Pareizi!</h1>" in page.text
    assert why in page.text
    assert cards_in(page.text) == set(DECK)


def test_playing_on_after_the_session_is_gone_leads_back_to_the_puzzle(client):
    url = stock_puzzles("finish")[0].get_absolute_url()
    assert client.post(f"{url}play/", headers={"HX-Request": "true"})["HX-Redirect"] == url


def test_only_a_first_try_moves_the_ratings(users):
    first, second = stock_puzzles("defend", "defend")
    client = logged_in(users[0])
    assert "Var arī labāk" in answer(client, first, first.find.tempting).text
    assert "Pareizi!</h1>" in answer(client, first, first.find.answers[0]).text
    solver, harder = Solver.objects.get(), Puzzle.objects.get(pk=first.pk)
    assert (solver.tries, solver.solved, harder.tries) == (1, 0, 1)
    assert solver.rating < rating.START
    assert harder.rating > first.rating
    answer(client, second, second.find.answers[0])
    changes = FirstTry.objects.order_by("pk").values_list("rating_change", flat=True)
    assert changes[1] > 0
    assert Solver.objects.get().rating == rating.START + sum(changes)
    assert len(own_data.collect(users[0])["puzzles"]["first_tries"]) == 2
    own_data.delete_account(users[0].pk)
    assert not FirstTry.objects.exists()
    assert not Solver.objects.exists()


def test_a_visitor_moves_no_puzzle_and_gets_no_second_first_try_by_logging_in(users, client):
    (puzzle,) = stock_puzzles("lead")
    assert answer(client, puzzle, puzzle.find.tempting).context["solver"].rating < rating.START
    log_in(client, users[0].username)
    assert answer(client, puzzle, puzzle.find.answers[0]).context["solver"].rating == rating.START
    assert Puzzle.objects.get().rating == puzzle.rating


@pytest.mark.parametrize("way_in", ["sign up", "log in"])
def test_a_guest_gets_no_second_first_try_as_a_member(users, client, way_in):
    (puzzle,) = stock_puzzles("lead")
    client.force_login(make_user("Viesis1234", is_guest=True))
    answer(client, puzzle, puzzle.find.tempting)
    sign_up(client, "Zane") if way_in == "sign up" else log_in(client, users[0].username)
    again = answer(client, puzzle, puzzle.find.answers[0])
    assert not again.context["user"].is_guest
    assert again.context["solver"].solved == 0
    assert not FirstTry.objects.filter(is_right=True).exists()


@pytest.mark.parametrize("is_guest", [False, True])
def test_signing_up_keeps_the_rating_and_the_tries_and_allows_flagging(client, is_guest):
    first, second = stock_puzzles("lead", "bid")
    if is_guest:
        client.force_login(make_user("Viesis1234", is_guest=True))
    answer(client, first, first.find.tempting)
    before = answer(client, second, second.find.answers[0]).context["solver"]
    sign_up(client, "Zane")
    kept = Solver.objects.get(user__username="Zane")
    assert (kept.rating, kept.tries, kept.solved) == (before.rating, 2, 1)
    assert client.get("/puzzles/").context["solver"].rating == before.rating != rating.START
    client.post(f"{first.get_absolute_url()}flag/", {"complaint": "dull"})
    tries = FirstTry.objects.order_by("puzzle").values_list("is_right", "complaint")
    assert list(tries) == [(False, "dull"), (True, "")]
    assert Puzzle.objects.get(pk=first.pk).rating == first.rating


def test_a_puzzle_tried_before_logging_in_can_be_flagged(users, client):
    (puzzle,) = stock_puzzles("lead")
    answer(client, puzzle, puzzle.find.tempting)
    log_in(client, users[0].username)
    flagged = client.post(f"{puzzle.get_absolute_url()}flag/", {"complaint": "dull"}, follow=True)
    assert "jau ziņoji" in flagged.text
    assert FirstTry.objects.get().rating_change == 0


def test_a_wrong_answer_is_explained_against_the_card_that_was_chosen(client):
    Puzzle.objects.all().delete()
    puzzle = Puzzle.objects.create(**stock.columns(stock.shipped()[99]))
    why = answer(client, puzzle, "QC").context["why"]
    assert (why.worse, why.better, why.reason.motive) == ("QC", "QH", Motive.KEEP_TOP_TRUMP)
    assert answer(client, puzzle, "JH").context["why"].reason.motive is Motive.LEAD_HIGH


def test_a_puzzle_of_an_earlier_release_gives_no_reason_until_it_has_its_odds(client, monkeypatch):
    (puzzle,) = stock_puzzles("finish")
    Puzzle.objects.update(content={k: v for k, v in puzzle.content.items() if k != "odds"})
    assert answer(client, puzzle, puzzle.find.tempting).context["why"].reason is None
    monkeypatch.setattr(pool, "judge_sync", judge_for_review)
    monkeypatch.setattr(pool, "is_idle", lambda: True)
    completing.complete_while_idle()
    assert answer(client, puzzle, puzzle.find.tempting).context["why"].reason
    assert Puzzle.objects.get().find.worths == puzzle.find.worths


def test_the_next_puzzle_fits_the_rating_and_the_theme_and_is_new(users):
    easy_one, hard_one, other_theme, retired = stock_puzzles("bid", "bid", "bury", "bid")
    for puzzle, level in ((easy_one, 1000), (hard_one, 2000), (other_theme, 1600), (retired, 2000)):
        Puzzle.objects.filter(pk=puzzle.pk).update(rating=level)
    Puzzle.objects.filter(pk=retired.pk).update(retired_at=timezone.now())
    Solver.objects.create(user=users[0], rating=2000)
    client = logged_in(users[0])
    for puzzle in (hard_one, easy_one):
        url = client.get("/puzzles/next/?theme=bid").url
        assert url == f"{puzzle.get_absolute_url()}?theme=bid"
        assert "/puzzles/next/?theme=bid" in client.post(url, {"choice": "pass"}, follow=True).text
    assert "Lieliski" in client.get("/puzzles/next/?theme=bid", follow=True).text
    assert client.get("/puzzles/next/?theme=%00").url == other_theme.get_absolute_url()


def test_the_puzzle_of_the_day_repeats_only_after_all_and_outlasts_changes_to_the_others(client):
    stock_puzzles(*["bid"] * 12)
    today = timezone.localdate()
    past = [Puzzle.objects.of_the_day(today - timedelta(days=n)) for n in range(30, 0, -1)]
    assert all(len(set(past[start : start + 12])) == 12 for start in range(19))
    chosen = Puzzle.objects.of_the_day(today)
    Puzzle.objects.exclude(pk=chosen.pk).first().delete()
    Puzzle.objects.bulk_create(Puzzle(**stock.columns(f)) for f in stock.shipped()[-20:])
    assert f'href="{chosen.get_absolute_url()}"' in client.get("/").text


def test_a_flagged_puzzle_comes_first_in_the_admin_and_is_retired_there(users):
    _, bad = stock_puzzles("bid", "finish")
    client, url = logged_in(users[0]), f"{bad.get_absolute_url()}flag/"
    assert client.post(url, {"complaint": "dull"}).status_code == 404
    answer(client, bad, bad.find.tempting)
    assert "Izvēlies, kas" in client.post(url, {"complaint": "?"}, follow=True).text
    assert "jau ziņoji" in client.post(url, {"complaint": "dull"}, follow=True).text
    admin = logged_in(make_user("Boss", is_superuser=True, is_staff=True))
    page = admin.get("/admin/training/puzzle/")
    assert page.context["cl"].result_list[0] == bad
    page = admin.get("/admin/training/puzzle/", {"theme": "bid"})
    assert bad not in page.context["cl"].result_list
    assert '<td class="field-subject">Ņemt vai laist garām' in page.text
    assert "Tas neko nemāca: 1" in admin.get(f"/admin/training/puzzle/{bad.pk}/change/").text
    admin.post("/admin/training/puzzle/", {"action": "retire", "_selected_action": bad.pk})
    assert bad not in Puzzle.objects.in_use()
    late = answer(logged_in(users[1]), bad, bad.find.answers[0])
    assert late.context["solver"].rating == rating.START
    admin.post("/admin/training/puzzle/", {"action": "bring_back", "_selected_action": bad.pk})
    assert bad in Puzzle.objects.in_use()
    assert not FirstTry.objects.exclude(complaint="").exists()


def test_the_command_is_seeded_and_adds_only_new_puzzles():
    stock_puzzles()
    options = ("make_puzzles", "--count", 1, "--seed", 5, "--theme", "bid")
    printed = json.loads(command(*options, "--json"))
    for _ in range(2):
        assert "Added 1 of 1" in command(*options)
    assert Puzzle.objects.count() == 2
    assert Puzzle.objects.earliest("pk").content == printed
    with pytest.raises(CommandError, match="at least 1"):
        command("make_puzzles", "--count", 0)


@pytest.mark.parametrize("private", [False, True])
def test_the_sites_own_deals_give_puzzles_only_if_public_and_name_nobody(users, private):
    bids = [find for find in stock.shipped() if find.theme == "bid"]
    clearest = max(bids, key=lambda find: find.worths[find.answers[0]] - find.worths[find.tempting])
    stock_puzzles()
    deal = played(clearest.deal, chooser("basic"), chooser("basic"))
    play(seated(users, deal, private=private), users, moves_of(deal))
    printed = command("make_puzzles", "--source", "site", "--theme", "bid", "--seed", 1)
    assert f"Added {int(not private)} of 70" in printed
    stored = json.dumps(list(Puzzle.objects.values_list("content")), ensure_ascii=False)
    assert not any(user.username in stored for user in users)
