"""What spares a player taps and waiting, and what guards them from a costly one."""

import time

import pytest
from playwright.sync_api import expect

from games import tables
from games.engine import DECK, Action, Deal, Move, Rules, card_points
from games.models import LoggedMove
from tests.support.audits import assert_accessible, assert_fits
from tests.support.pages import A_WHILE_MS, CORNER, button, card, from_menu, make_move, open_table
from tests.support.servers import eventually
from tests.support.tables import (
    deal_again,
    moves_of,
    outside_playwright,
    pinned_deal,
    play,
    seated,
    with_computers,
)

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)
ALL_TRUMPS = Deal(Rules.PM, 0, (DECK[:8], DECK[8:16], DECK[16:24]), DECK[24:])
SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS = 900, 2400


@pytest.fixture
def phone(new_page):
    return lambda user: new_page(user, 390, 844, has_touch=True, is_mobile=True)


def with_stopped_clock(page, table):
    page.clock.install()
    expect(open_table(page, table).locator("#chat-log p").first).to_be_attached()
    page.clock.pause_at(time.time() + 3)
    return page


def turn_comes(page):
    # The page takes frames in by timers too.
    eventually(lambda: page.clock.run_for(1) or page.locator("#status[data-mine]").count())


def test_a_card_chosen_in_advance_is_played_after_a_pause(users, phone):
    table = seated(users, DEAL)
    play(table, users, MOVES[:4])
    page = with_stopped_clock(phone(users[2]), table)
    card(page, "9H").tap(position=CORNER)
    expect(card(page, "9H")).to_have_attribute("aria-pressed", "true")
    play(table, users, MOVES[4:5])
    turn_comes(page)
    page.clock.run_for(SHORTEST_PAUSE_MS - 300)
    assert not page.locator(".sent").count()
    page.clock.run_for(LONGEST_PAUSE_MS)
    eventually(lambda: tables.load(table.pk).deal.plays == ("AH", "9H"))


@pytest.mark.parametrize("turn_has_come", [False, True])
def test_a_tap_takes_the_choice_back(users, phone, turn_has_come):
    table = seated(users, DEAL)
    play(table, users, MOVES[:4])
    page = with_stopped_clock(phone(users[2]), table)
    card(page, "9H").click(position=CORNER)
    if not turn_has_come:
        card(page, "9H").click(position=CORNER)
    play(table, users, MOVES[4:5])
    turn_comes(page)
    if turn_has_come:
        card(page, "9H").click(position=CORNER)
    page.clock.run_for(LONGEST_PAUSE_MS)
    assert not page.locator(".sent, #hand [aria-pressed=true]").count()
    assert LoggedMove.objects.count() == 5


def test_a_choice_that_the_lead_makes_illegal_is_dropped_with_the_reason(users, phone):
    table = seated(users, DEAL)
    play(table, users, MOVES[:4])
    page = with_stopped_clock(phone(users[2]), table)
    card(page, "AC").tap(position=CORNER)
    play(table, users, MOVES[4:5])
    turn_comes(page)
    expect(page.locator(".toast")).to_contain_text("Iziets ar ercu")
    page.clock.run_for(LONGEST_PAUSE_MS)
    assert not page.locator(".sent, #hand [aria-pressed=true]").count()


def test_a_pass_in_advance_holds_for_one_deal(users, phone):
    table = seated(users, DEAL)
    page = open_table(phone(users[2]), table)
    page.locator("#bid-pass").tap()
    play(table, users, MOVES[:1])
    eventually(lambda: tables.load(table.pk).deal.bids == ("pass", "pass"))
    play(table, users, [(0, Move(Action.BID, "pass"))])
    deal_again(table, users, DEAL)
    expect(page.locator("#bid-pass")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize(
    ("label", "bid", "stakes"),
    [
        ("Zole", "zole", "Uzvara: +10 līdz +14. Zaudējums: −12 līdz −16."),
        ("Mazā zole", "maza_zole", "Uzvara: +10. Zaudējums: −12."),
    ],
)
def test_a_costly_bid_takes_a_second_tap_in_another_place(users, phone, label, bid, stakes):
    table = seated(users, ALL_TRUMPS)
    page = open_table(phone(users[0]), table)
    button(page, label).dblclick()
    expect(page.locator("#stakes")).to_have_text(stakes)
    assert_accessible(page, f"table confirming {bid}")
    page.wait_for_timeout(A_WHILE_MS)
    button(page, label).click()
    expect(page.locator("#confirm-bid")).to_be_hidden()
    assert not LoggedMove.objects.exists()
    page.wait_for_timeout(A_WHILE_MS)
    button(page, label).tap()
    page.locator("#confirm-bid").tap()
    eventually(lambda: tables.load(table.pk).deal.bids == (bid,))


def test_the_rest_are_mine_ends_the_deal_and_shows_the_cards_to_all(users, new_page):
    table = seated(users, ALL_TRUMPS)
    declarer, defender = (open_table(new_page(user), table) for user in users[:2])
    make_move(declarer, Move(Action.BID, "zole"))
    expect(declarer.locator("#claim")).to_be_visible()
    expect(defender.locator("#declared")).to_have_text("Zole Anna")
    expect(defender.locator("#claim")).to_be_hidden()
    assert_fits(declarer, "table claim")
    button(declarer, "Pārējie mani").click()
    expect(defender.locator(".claimed [data-card]:visible")).to_have_count(8)
    expect(defender.locator("#verdict")).to_have_text("Tu zaudē −7")
    assert_fits(defender, "table claimed")


def test_the_quick_pace_and_the_counter_are_remembered_for_the_next_table(users, phone):
    table = with_computers(users[0], ALL_TRUMPS, 0)
    page = open_table(phone(users[0]), table)
    make_move(page, Move(Action.BID, "zole"))
    expect(page.locator(".counter")).to_be_hidden()
    page.locator("#open-menu").tap()
    page.get_by_label("Ātrs temps").check()
    eventually(lambda: tables.load(table.pk).is_quick)
    button(page, "Iestatījumi").tap()
    page.get_by_label("Rādīt paņemtās acis").check()

    outside_playwright(tables.unseat)(users[0].pk)
    page.wait_for_url("**/lobby/")
    table = with_computers(users[0], ALL_TRUMPS, 0)
    make_move(open_table(page, table), Move(Action.BID, "zole"))
    make_move(page, Move(Action.PLAY, "QC"))
    [trick] = eventually(lambda: tables.load(table.pk).deal.tricks)
    assert tables.load(table.pk).is_quick
    taken = f"Acis: tavai pusei {card_points(trick.cards)}, pretiniekiem 0"
    expect(page.locator(".counter p")).to_have_text(taken)
    expect(page.locator(".counter .gone")).to_have_count(len({*trick.cards} & {*DECK[:14]}))
    assert_accessible(page, "table counter")
    assert_fits(page, "table counter")


def test_a_choice_lapses_when_the_stand_in_has_played_another_card(users, phone):
    table = seated(users, DEAL)
    play(table, users, MOVES[:4])
    page = with_stopped_clock(phone(users[2]), table)
    other = page.locator("#hand [data-ahead]:not([data-card='9H'])").first
    other.tap(position=CORNER)
    expect(page.locator("#hand [aria-pressed=true]")).to_have_count(1)
    page.context.set_offline(True)
    play(table, users, MOVES[4:6])
    page.context.set_offline(False)
    eventually(lambda: page.clock.run_for(200) or not card(page, "9H").count())
    expect(page.locator("#hand [aria-pressed=true]")).to_have_count(0)


def test_the_leaving_dialog_closes_when_leaving_becomes_an_offence(users, phone):
    table = seated(users, DEAL)
    page = open_table(phone(users[0]), table)
    from_menu(page, "Atslēgties")
    expect(page.locator("#quit")).to_have_attribute("data-intent", "leave")
    play(table, users, MOVES[:4])
    expect(page.locator("#quit")).to_have_attribute("data-intent", "quit")
    expect(page.locator("#quit")).to_be_hidden()
