"""The course on the table, and the words that can be tapped there."""

from itertools import pairwise
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from games import tables
from games.engine import Phase
from tests.support.audits import SCREENS, SMALL_PHONE, assert_accessible, assert_fits
from tests.support.pages import CORNER, button, card, click_until_taken, open_table
from tests.support.tables import moves_of, outside_playwright, pinned_deal, play, seated
from tests.training.lessons import choice_between, main_line
from training.course.screens import BASICS, COURSE
from training.course.script import Reply


def address(screen):
    return f"/learn/{screen.number}/" + (
        f"?{urlencode({'trail': screen.trail})}" if screen.trail else ""
    )


def arrive(page, screen):
    expect(page.locator("#status")).to_have_attribute("data-url", address(screen))
    page.wait_for_load_state()


def play_lesson(page, number):
    line = main_line(number)
    for screen, following in pairwise(line):
        if isinstance(screen.step, Reply):
            continue
        arrive(page, screen)
        choice = choice_between(screen, following)
        if not screen.asks:
            click_until_taken(page.locator("#lesson-onward"))
        elif screen.deal.phase is Phase.BIDDING:
            click_until_taken(page.locator(f"#bid-{choice}"))
        elif screen.deal.phase is Phase.BURYING:
            for code in choice.split():
                card(page, code).click(position=CORNER)
            page.locator("#bury").press("Enter")
        else:
            card(page, choice).press("Enter")
    arrive(page, line[-1])


def test_a_visitor_on_a_small_phone_goes_from_the_first_lesson_to_a_coached_game(db, new_page):
    page = new_page(None, *SMALL_PHONE)
    page.goto("/learn/")
    page.locator("#go-on").click()
    for number in range(1, BASICS + 1):
        play_lesson(page, number)
        if number == BASICS:
            expect(page.locator("#verdict")).to_contain_text("+2")
        page.locator("a#lesson-onward").press("Enter")
    expect(page.locator("h1")).to_have_text("Tu proti spēlēt zoli!")
    expect(page.locator("#go-on")).to_have_text("Turpināt ar 6. nodarbību")
    page.locator("#coached-game").click()
    expect(page.locator("#coach")).not_to_be_empty()


def test_a_wrong_card_is_answered_and_tried_again_and_a_reload_keeps_the_place(db, new_page):
    page, question = new_page(None, *SMALL_PHONE), main_line(3)[4]
    page.goto(address(question))
    speech = page.locator("#coach")
    page.locator("#hand li").last.click(position=CORNER)
    expect(speech).to_contain_text("jāliek kārts ar zvaigznīti")
    for _ in range(2):
        click_until_taken(card(page, "7D"))
        expect(speech).to_contain_text("ir trumpis, bet vājāks")
        expect(page.locator("#slot-right")).to_contain_class("takes")
        button(page, "Mēģināt vēlreiz").press("Enter")
        expect(speech).to_contain_text("Paņem stiķi!")
    click_until_taken(card(page, "JS"))
    expect(speech).to_contain_text("Labi!")
    page.reload()
    expect(speech).to_contain_text("Labi!")


def test_a_lesson_is_played_by_keyboard_alone(db, page):
    page.goto("/learn/1/")
    page.locator("#lesson-onward").focus()
    for screen in main_line(1):
        arrive(page, screen)
        expect(page.locator("#lesson-onward:focus, #hand :focus")).to_have_count(1)
        page.keyboard.press("Enter")
    page.wait_for_url("**/learn/2/")


@pytest.mark.parametrize("language", ["lv", "ru"])
def test_every_screen_fits_a_small_phone_and_leaves_the_cards_where_they_were(
    db, new_page, language
):
    page, heights = new_page(None, *SMALL_PHONE, language=language), set()
    for number in range(1, len(COURSE) + 1):
        for screen in main_line(number):
            if not isinstance(screen.step, Reply):
                page.goto(address(screen))
                assert_fits(page, f"lesson {language} {number:02} {screen.at:02}", [SMALL_PHONE])
                heights.add(round(page.locator(".coach").bounding_box()["height"]))
    assert len(heights) == 1


@pytest.mark.parametrize(("number", "place"), [(2, 1), (5, 3), (5, -1), (9, 1), (6, 4)])
def test_each_kind_of_screen_fits_every_size_and_passes_axe(db, page, number, place):
    page.goto(address(main_line(number)[place]))
    assert_fits(page, f"kind {number} {place}", SCREENS)
    assert_accessible(page, f"kind {number} {place}")


@pytest.mark.parametrize(
    ("language", "word", "meaning"),
    [("lv", "Lielais", "viens pret abiem"), ("ru", "взятка", "По одной карте")],
)
def test_a_tapped_word_is_explained_and_the_tap_that_closes_it_plays_no_card(
    users, new_page, language, word, meaning
):
    deal = pinned_deal("lielais ends with 91")
    moves = moves_of(deal)
    made = len(deal.bids) + len(deal.buried) + 4
    table = seated(users, deal)
    play(table, users, moves[: made - 1])
    page = open_table(new_page(users[moves[made][0]], 390, 844, language=language), table)
    play(table, users, moves[made - 1 : made])
    legal = page.locator("#hand [data-move]").first
    box, dialog = legal.bounding_box(), page.locator("#words-dialog")
    page.locator(".game u", has_text=word).last.click()
    expect(dialog.locator("dd:visible")).to_contain_text(meaning)
    expect(dialog.locator(".your-turn")).to_be_visible()
    assert_accessible(page, f"word {language}")
    page.mouse.dblclick(box["x"] + 10, box["y"] + 30)
    expect(dialog).to_be_hidden()
    expect(page.locator(".sent")).to_have_count(0)
    assert outside_playwright(tables.load)(table.pk).deal.move_count == made


def test_a_keyboard_reaches_every_word_with_those_on_the_table_first(db, page):
    page.goto(address(main_line(10)[0]))
    page.locator("#open-options").press("Enter")
    page.locator("#open-words").press("Enter")
    names = page.locator("#words-dialog dt:visible")
    expect(names.last).to_have_text("Rondo")
    assert names.all_inner_texts()[:4] == ["Stiķis", "Pule", "Galds", "Masts"]
    assert_accessible(page, "all words")
    page.keyboard.press("Escape")
    expect(page.locator("#open-words")).to_be_focused()
