"""The table's cards, buttons and dialogs, one at a time."""

import re

from playwright.sync_api import expect

from games import tables
from games.engine import Action, Move, Phase
from tests.support.pages import (
    A_WHILE_MS,
    CORNER,
    button,
    card,
    click_until_taken,
    make_move,
    open_table,
    play_in,
)
from tests.support.sockets import play_through
from tests.support.tables import (
    PASSWORD,
    moves_of,
    pinned_deal,
    play,
    seated,
    with_computers,
)

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)
PINK, DARK_PINK = "rgb(255, 194, 216)", "rgb(163, 22, 78)"


def test_the_player_to_act_is_pink_and_darker_when_it_is_you(users, new_page):
    table = seated(users, DEAL)
    anna, janis = (open_table(new_page(user), table) for user in users[:2])
    expect(anna.locator("#player-left .frame")).to_have_css("background-color", PINK)
    expect(janis.locator("#player-bottom .frame")).to_have_css("background-color", DARK_PINK)
    expect(anna.locator("#player-right .frame")).not_to_have_css("background-color", PINK)
    expect(anna.locator("#status")).to_have_text("Izvēlas: Jānis")
    expect(anna.locator(".countdown")).to_have_text(re.compile(r"^[6-9]\d$"))


def test_a_double_click_buries_exactly_one_card_and_a_single_click_none(users, new_page):
    table = seated(users, DEAL)
    play(table, users, MOVES[:2])
    page = open_table(new_page(users[2]), table)
    card(page, "AC").click(position=CORNER)
    card(page, "TH").click(position=CORNER, click_count=4, delay=60)
    expect(page.locator("#hand button")).to_have_count(9)
    card(page, "KH").click(position=CORNER)
    assert tables.load(table.pk).deal.buried == ("TH",)
    button(page, "Norakt").click()
    expect(page.locator("#hand button")).to_have_count(8)
    assert tables.load(table.pk).deal.buried == ("TH", "KH")


def test_burying_is_choosing_two_cards_and_confirming(users, new_page):
    table = seated(users, DEAL)
    play(table, users, MOVES[:2])
    page = open_table(new_page(users[2], 390, 844, has_touch=True, is_mobile=True), table)
    for code in ("AC", "TH"):
        expect(button(page, "Norakt")).to_be_disabled()
        card(page, code).tap(position=CORNER)
    card(page, "AC").tap(position=CORNER)
    card(page, "KH").tap(position=CORNER)
    assert tables.load(table.pk).deal.buried == ()
    button(page, "Norakt").tap()
    expect(page.locator("#hand button")).to_have_count(8)
    assert tables.load(table.pk).deal.buried == ("TH", "KH")
    expect(page.locator("#buried [data-card]")).to_have_count(2)


def test_only_playable_cards_are_enabled_and_the_others_say_why(users, new_page):
    table = seated(users, DEAL)
    play(table, users, MOVES[:5])
    page = open_table(new_page(users[2]), table)
    expect(page.locator("#hand button:enabled")).to_have_attribute("data-card", "9H")
    expect(card(page, "9H").locator(".card")).to_have_css("filter", "none")
    expect(card(page, "QC").locator(".card")).to_have_css("filter", re.compile(r"brightness\(0"))
    # The list item takes a disabled card's taps. A click on it waits for the hand to fan out.
    page.locator("#hand li", has=page.locator('[data-card="QC"]')).click(position=CORNER)
    expect(page.locator(".toast")).to_contain_text("Iziets ar ercu")


def test_conceding_asks_first(users, new_page):
    table = seated(users, DEAL)
    play(table, users, MOVES[:7])
    page = open_table(new_page(users[2]), table)
    button(page, "Atmest kārtis").click()
    expect(page.locator("#concede-dialog")).to_contain_text("Tu zaudētu (bezstiķis): −8")
    assert tables.load(table.pk).deal.phase is Phase.PLAYING
    page.locator("#concede").click()
    expect(page.locator("#result")).to_contain_text("Ольга zaudē")


def test_leaving_in_mid_deal_warns_first(users, new_page):
    table = seated(users, DEAL)
    play(table, users, MOVES[:4])
    page = open_table(new_page(users[0]), table)
    button(page, "Atslēgties").click()
    expect(page.locator("#quit-dialog")).to_contain_text("rezultātu ierakstīs tev")
    button(page, "Tomēr aiziet").click()
    page.wait_for_url("**/lobby/")


def test_typing_a_dialog_and_focus_survive_updates(users, new_page):
    table = seated(users, DEAL)
    pages = [open_table(new_page(user), table) for user in users]
    anna = pages[0]
    anna.locator("#chat-text").fill("Labvak")
    play_in(pages, MOVES[:1])
    expect(anna.locator("#status")).to_have_text("Izvēlas: Ольга")
    anna.keyboard.type("ar!")
    expect(anna.locator("#chat-text")).to_have_value("Labvakar!")

    anna.locator("#last-deal").focus()
    play_in(pages, MOVES[1:2])
    expect(anna.locator("#status")).to_have_text("Norok: Ольга")
    expect(anna.locator("#last-deal")).to_be_focused()

    button(anna, "Punkti").click()
    play_in(pages, MOVES[2:4])
    expect(anna.locator("#status")).to_have_text("Gājiens: Jānis")
    expect(anna.locator("#whole-sheet")).to_be_visible()


def test_a_refused_chat_line_is_given_back(users, new_page):
    page = open_table(new_page(users[0]), seated(users, DEAL))
    for number in range(1, 7):
        page.locator("#chat-text").fill(f"ziņa {number}")
        page.keyboard.press("Enter")
        expect(page.locator(".said")).to_have_count(min(number, 5))
    expect(page.locator(".toast")).to_contain_text("Ne tik strauji")
    expect(page.locator("#chat-text")).to_have_value("ziņa 6")


def test_the_warning_offers_the_polite_way_out(users, new_page):
    table = seated(users, DEAL)
    play(table, users, MOVES[:4])
    page = open_table(new_page(users[0]), table)
    button(page, "Atslēgties").click()
    button(page.locator("#quit-dialog"), "Pēdējā partija").click()
    expect(page.locator("#last-deal")).to_have_attribute("aria-pressed", "true")
    assert tables.load(table.pk).seat_of(users[0].pk) == 0


def test_an_invited_stranger_signs_up_and_sits_down(users, page):
    page.goto(seated(users[:1], private=True).get_absolute_url())
    expect(page.locator("h1")).to_have_text("Anna aicina uzspēlēt zoli")
    page.locator("main").get_by_role("link", name="Reģistrēties").click()
    for name, text in {"username": "Marta", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.locator(f"[name={name}]").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator("#waiting-room")).to_contain_text("Anna aicina tevi pie galda")
    button(page, "Pievienoties").click()
    expect(page.locator("#player-bottom")).to_contain_text("Marta")
    expect(page.locator("#copy-link")).to_be_visible()


def test_playing_again_keeps_the_computers_level(users, new_page):
    table = with_computers(users[2], DEAL, DEAL.forehand, level="easy")
    page = open_table(new_page(users[2]), table)
    for move in (Move(Action.BID, "zole"), Move(Action.CONCEDE)):
        make_move(page, move)
    expect(page.locator("#result")).to_be_visible()
    page.wait_for_timeout(A_WHILE_MS)
    button(page, "Atslēgties").click()
    click_until_taken(page.locator("#play-again"))
    expect(page.locator("#hand button").first).to_be_visible()
    assert tables.table_of(users[2].pk) != table
    expect(page.locator("#player-left")).to_contain_text("viegls")


def test_the_hand_follows_the_play_without_being_drawn_anew(users, new_page, watch):
    table = seated(users, DEAL)
    play(table, users, MOVES[:4])
    page = open_table(new_page(users[2]), table)
    queen = card(page, "QC").element_handle()
    play_through([watch(table, user) for user in users], MOVES[4:5])
    make_move(page, MOVES[5][1])
    expect(page.locator("#hand button")).to_have_count(7)
    expect(page.locator("#hand [data-move]")).to_have_count(0)
    assert queen.evaluate("card => card.isConnected")
