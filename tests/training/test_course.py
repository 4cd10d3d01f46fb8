import re
from html.parser import HTMLParser

import pytest
from django.test import Client
from django.utils import translation

from games.bots.judge import judge
from games.engine import DECK, Phase, outcome, seat_view
from games.engine.seats import HANDS
from games.glossary import Word, words_in
from tests.accounts.steps import log_in, sign_up
from tests.support.tables import logged_in, make_user
from tests.training.lessons import every_screen, finish, legal_choices, main_line, questions
from training import own_data
from training.course import answers
from training.course.screens import BASICS, COURSE, Screen
from training.course.script import OWN, Answer, Ask, Attempt, Position, Reply, Tell
from training.models import FinishedLesson

NUMBERS = range(1, len(COURSE) + 1)
LANGUAGES = ["lv", "ru", "en"]
# How docs/training.md reckons the time.
WORDS_A_MINUTE, TAP_SECONDS, REPLY_SECONDS = 160, 1.5, 1


class Reader(HTMLParser):
    """The text of a page's body, without what is hidden or in a closed dialog."""

    def __init__(self, html):
        super().__init__()
        self.text, self.open = "", []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag not in ("input", "link", "meta", "hr"):
            self.open.append(tag in ("head", "dialog", "template") or "hidden" in dict(attrs))

    def handle_endtag(self, tag):
        self.open.pop()

    def handle_data(self, data):
        self.text += "" if any(self.open) else f"{data} "


@pytest.mark.parametrize("number", NUMBERS)
def test_every_branch_is_legal_and_every_wrong_choice_has_a_true_answer(number):
    for screen in questions(number):
        ask, choices = screen.step, legal_choices(screen)
        assert screen.deal.turn == OWN
        assert set(ask.right) & set(choices)
        for choice in choices:
            attempt, after = (
                Attempt(screen.deal, choice, screen.position.goal),
                screen.after(choice.split()),
            )
            true = [answer.text for answer in ask.answers if answer.is_true(attempt)]
            if choice in ask.right:
                assert after.at > screen.at
                assert not true, choice
            else:
                assert (after.wrong, after.text) == (choice, true[0])
                assert Screen.resume(number, after.trail).after(["on"]) == screen
    for screen in every_screen(number):
        assert not isinstance(screen.step, Reply) or screen.deal.turn != OWN
        assert not screen.is_last or isinstance(screen.step, Tell)


def test_every_position_is_a_whole_deck_and_every_answer_is_given_somewhere():
    for step in (step for lesson in COURSE for step in lesson.steps):
        if isinstance(step, Position):
            assert sorted(step.cards.replace("|", " ").split()) == sorted(DECK)
            assert [len(hand.split()) for hand in step.cards.split("|")] == [8, 8, 8, 2]
    given = {str(each.text) for number in NUMBERS for each in every_screen(number) if each.wrong}
    assert given == {str(each.text) for each in vars(answers).values() if isinstance(each, Answer)}
    assert len({lesson.key for lesson in COURSE}) == len(COURSE)


@pytest.mark.parametrize(
    ("number", "scores"),
    [(5, [2]), (7, [4, 0, 2]), (8, [12]), (9, [10]), (10, [2])],
)
def test_the_deals_end_as_the_lessons_say_on_every_branch(number, scores):
    ended = {}
    for screen in every_screen(number):
        if screen.deal.phase is Phase.OVER:
            ended.setdefault(screen.position, set()).add(outcome(screen.deal).scores[OWN])
    assert list(ended.values()) == [{score} for score in scores]


def test_the_fifth_lesson_is_a_whole_deal_whose_win_is_counted_aloud():
    line = main_line(BASICS)
    assert line[0].deal == line[0].deal.as_dealt == line[-1].deal.as_dealt
    assert all(outcome(line[-1].deal).tricks[hand] for hand in HANDS[:2])
    assert line[-2].said.startswith("Tavas acis: 57 stiķos un 20 noraktas, kopā 77.")


@pytest.mark.slow
@pytest.mark.parametrize("number", NUMBERS)
def test_no_lesson_disagrees_with_the_judge(number):
    for screen in questions(number):
        if len(choices := legal_choices(screen)) > 1:
            judgement = judge(seat_view(screen.deal, OWN, screen.position.pules), "course", 8)
            for choice in choices:
                if choice in screen.step.right:
                    assert judgement.cost(choice) <= 0.3, (screen.said, choice, judgement.best)
                elif screen.deal.phase is not Phase.PLAYING:
                    assert judgement.cost(choice) >= 0.5, (screen.said, choice)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_screen_has_two_short_sentences_at_most(language):
    with translation.override(language):
        for said in {screen.said for number in NUMBERS for screen in every_screen(number)}:
            assert 1 <= len(re.findall(r"[.!?](?: |$)", said)) <= 2, said
            assert len(said) <= 112, said
            assert "[]" not in said


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_is_on_a_page_before_a_lesson_has_shown_it(db, client, language):
    client.cookies["django_language"], shown = language, set()
    for number in NUMBERS:
        # One screen for each thing that is said, in the order of the steps.
        screens = {(each.at, str(each.text)): each for each in every_screen(number)}
        for screen in sorted(screens.values(), key=lambda each: each.at):
            url, tapped = f"/learn/{number}/", screen.wrong or screen.forbidden
            if tapped:
                page = client.post(url, {"trail": screen.trail, "choice": tapped.split()})
            else:
                page = client.get(url, {"trail": screen.trail})
            with translation.override(language):
                taught = words_in(" ; ".join(re.findall("<dfn>(.+?)</dfn>", page.text)))
                used = words_in(Reader(page.text).text)
            if not tapped and not isinstance(screen.step, Reply):
                assert taught == list(screen.step.teaches)
            shown |= set(taught)
            assert set(used) <= shown, (number, screen.at)
    assert set(Word) - shown == {Word.FOREHAND, Word.DEALER, Word.RONDO}


def test_the_first_screen_says_the_goal_and_the_first_five_lessons_take_five_minutes():
    assert "Mērķis ir" in Screen.first(1).said
    line = [screen for number in NUMBERS[:BASICS] for screen in main_line(number)]
    read = [screen for screen in line if not isinstance(screen.step, Reply)]
    words = sum(len(screen.said.split()) for screen in read)
    # Burying takes three taps.
    taps, replies = len(read) + 2, len(line) - len(read)
    seconds = words * 60 / WORDS_A_MINUTE + taps * TAP_SECONDS + replies * REPLY_SECONDS
    assert seconds <= 300, (words, taps, replies)


def test_a_forbidden_card_says_why_and_the_question_stays_open():
    screen = main_line(3)[2]
    assert isinstance(screen.step, Ask)
    assert "tātad trumpis" in screen.after(["QC"]).said
    assert "[TC], un tev šis masts ir" in screen.after(["9S"]).said
    assert screen.after(["9S"]).asks


def test_a_lesson_shows_no_opponents_card_and_offers_no_bid_that_it_has_not_taught(db, client):
    bidding = main_line(BASICS)[1]
    page = client.get("/learn/5/", {"trail": bidding.trail}).text
    assert set(re.findall(r'data-card="(\w+)"', page)) == set(bidding.deal.hand(OWN))
    assert re.findall(r'data-move="bid (\w+)"', page) == ["pick", "pass"]
    assert bidding.after(["zole"]) == bidding


@pytest.mark.parametrize("trail", ["x", "..zz.", "." * 500, "\0.\0.", ".AH QC.."])
@pytest.mark.parametrize("choice", [[], [""], ["QC", "QS", "JH"], ["pick", "pick"], ["<b>"]])
def test_nonsense_finishes_no_lesson(db, client, trail, choice):
    for number in (1, 5):
        assert (
            client.post(f"/learn/{number}/", {"trail": trail, "choice": choice}).status_code == 200
        )
    assert client.get("/learn/start/").url == "/learn/1/"


def test_there_is_no_lesson_beyond_the_course(db, client):
    assert {client.get(f"/learn/{n}/").status_code for n in (0, len(COURSE) + 1)} == {404}


@pytest.mark.parametrize("is_member", [False, True])
def test_the_course_goes_on_at_the_first_unfinished_lesson_and_ends_with_what_next(
    users, is_member
):
    client = logged_in(users[0]) if is_member else Client()
    assert "Sākt kursu" in client.get("/learn/").text
    assert finish(client, 1).text == finish(client, 1).text
    finish(client, 3)
    assert client.get("/learn/start/").url == "/learn/2/"
    page = client.get("/learn/").text
    assert ("Turpināt ar 2. nodarbību" in page, page.count('class="tick"')) == (True, 2)
    for number in NUMBERS:
        assert ("/learn/next/" in finish(client, number).text) == (number in (5, 10))
    assert client.get("/learn/start/").url == "/learn/next/"
    page = client.get("/learn/next/").text
    assert all(f'id="{way}"' in page for way in ("coached-game", "to-puzzles", "to-people"))
    assert 'id="go-on"' not in page + client.get("/learn/").text


@pytest.mark.parametrize("way_in", ["sign up", "log in"])
@pytest.mark.parametrize("as_guest", [False, True])
def test_finished_lessons_are_kept_through_becoming_a_guest_and_a_member(
    users, client, way_in, as_guest
):
    finish(logged_in(users[0]), 1)
    finish(client, 1)
    if as_guest:
        client.post("/play/", {"level": "easy", "coached": "on"})
    finish(client, 2)
    sign_up(client, "Zane") if way_in == "sign up" else log_in(client, users[0].username)
    member = client.get("/learn/").context["user"]
    assert not member.is_guest
    assert logged_in(member).get("/learn/start/").url == "/learn/3/"
    client.post("/accounts/logout/")
    assert client.get("/learn/start/").url == "/learn/1/"


def test_finished_lessons_are_in_the_download_and_go_with_the_account(db):
    finish(logged_in(user := make_user("Zane")), 2)
    assert [each["lesson"] for each in own_data.collect(user)["finished_lessons"]] == ["trumps"]
    own_data.forget(user)
    assert not FinishedLesson.objects.exists()


def test_the_learning_page_starts_the_course_and_goes_on_with_it_until_its_end(db, client):
    assert "Sākt kursu" in client.get("/learn/").text
    finish(client, 1)
    assert "Turpināt ar 2. nodarbību" in client.get("/learn/").text
    for number in NUMBERS:
        finish(client, number)
    assert 'id="go-on"' not in client.get("/learn/").text
