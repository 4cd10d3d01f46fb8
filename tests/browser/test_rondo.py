"""Four browsers play a Rondo match, and a phone keeps a Rondo sheet."""

from playwright.sync_api import expect

from games import tables
from games.engine import Action, Move
from games.models import DealRecord, Session, Table
from tests.support.audits import assert_accessible, assert_fits
from tests.support.pages import button, make_move, play_in
from tests.support.servers import eventually
from tests.support.tables import (
    click,
    moves_of,
    outside_playwright,
    pinned_deal,
    stack_the_deck,
)
from tournaments.models import Sheet

OVERCALL = pinned_deal("zole overcalls maza zole")
RONDO = pinned_deal("the dealer loses")
SIZES = [(320, 568), (390, 844), (1280, 800), (844, 390)]


def on_field(page):
    return page.locator(".trick-area [data-card]:visible")


def assert_one_row_of_four(cards):
    expect(cards).to_have_count(4)
    # All at one moment, as a dialog slides in.
    boxes = cards.evaluate_all("(all) => all.map((one) => one.getBoundingClientRect().toJSON())")
    assert len({(round(box["y"]), round(box["width"])) for box in boxes}) == 1
    for card in cards.all():
        expect(card).to_be_in_viewport(ratio=0.99)


def test_a_match_with_an_overcall_and_a_rondo_that_the_dealer_loses(four, new_page):
    pages = [new_page(user, 390, 844) for user in four]
    for page in pages:
        page.goto("/lobby/")
    host = pages[0]
    button(host, "Jauna spēle").click()
    host.get_by_label("Rondo").check()
    host.locator("#more-options").click()
    host.get_by_role("radio", name="8", exact=True).check()
    button(host, "Atvērt galdu").click()
    expect(host.locator("#waiting-room")).to_contain_text("Trūkst trīs")
    table = Table.objects.get()
    eventually(lambda: tables.load(table.pk).seats[0].ready)
    outside_playwright(stack_the_deck)(table, OVERCALL, RONDO)
    for page in pages[1:]:
        button(page, "Pievienoties").click()
        page.wait_for_url("**/table/**")

    moves = moves_of(OVERCALL)
    (bidder, _), (next_up, _) = moves[:2]
    play_in(pages, moves[:1])
    expect(pages[next_up].locator("#prompt [data-move]")).to_have_text(["Garām", "Zole"])
    assert_fits(pages[next_up], "rondo-overcall", SIZES[:1])
    play_in(pages, moves[1 : len(OVERCALL.bids)])
    expect(pages[bidder].locator("#felt-label")).to_have_text("Tavu mazo zoli pārsolīja")
    assert_fits(pages[bidder], "rondo-overcalled", SIZES[:1])
    make_move(pages[OVERCALL.lineup.seat_of(OVERCALL.declarer)], Move(Action.CONCEDE))
    go_on(table, four, 1)

    moves, (first, second) = moves_of(RONDO), RONDO.talon
    play_in(pages, moves[:5])
    for page in pages:
        expect(on_field(page)).to_have_count(3)
        expect(page.locator(f'.slot [data-card="{first}"]')).to_be_visible()
        expect(page.locator(f'[data-card="{second}"]')).to_have_count(0)
    assert_fits(pages[2], "rondo-first-trick", SIZES)
    play_in(pages, moves[5:6])
    for page in pages:
        expect(on_field(page)).to_have_count(1)
        expect(on_field(page)).to_have_attribute("data-card", second)
    expect(pages[3].locator("#trick-winner")).to_be_hidden()
    assert_fits(pages[3], "rondo-second-lead", SIZES[:2])
    pages[3].set_viewport_size({"width": 320, "height": 568})
    button(pages[3], "Pēd. stiķis").click()
    assert_one_row_of_four(pages[3].locator("#last-trick .card"))
    pages[3].keyboard.press("Escape")
    play_in(pages, moves[6:])
    for page in pages:
        expect(page.locator("#result h2")).to_have_text("Pēteris zaudē")
        expect(page.locator("#result tbody tr").nth(1).locator("td").last).to_have_text("48")
        expect(page.locator("#result tbody tr").nth(2).locator("td")).to_have_text(
            ["+1", "+2", "+2", "−5"]
        )
    assert_fits(pages[0], "rondo-result", SIZES)
    assert_accessible(pages[1], "rondo-result")

    for number in range(2, 8):
        state = go_on(table, four, number)
        for move in (Move(Action.BID, "zole"), Move(Action.CONCEDE)):
            click(table, four[state.turn], "move", move)
    expect(host.locator("#summary")).to_be_visible()
    assert Session.objects.get().completed

    review = f"/deal/{DealRecord.objects.get(contract='rondo').pk}/"
    host.goto(f"{review}#3")
    expect(host.locator(".laid-trick:visible figcaption")).to_have_text(
        ["Pēteris", "Anna", "Jānis", "Ольга"]
    )
    assert_accessible(host, "rondo-review")
    host.locator(".laid-trick:visible").scroll_into_view_if_needed()
    assert_one_row_of_four(host.locator(".laid-trick:visible .card"))

    last = len(moves) - 1
    host.set_viewport_size({"width": 320, "height": 568})
    host.goto(f"{review}lessons/{RONDO.lineup.hand_of(moves[last][0])}/{last}/")
    expect(host.locator("#result")).to_be_visible()
    assert_fits(host, "rondo-once-more", SIZES[:1])
    button(host, "Gaita").click()
    assert_one_row_of_four(host.locator("#so-far-in-dialog li").first.locator(".card"))
    host.keyboard.press("Escape")
    host.get_by_role("link", name="Atpakaļ uz analīzi").click(trial=True)


def go_on(table, users, finished):
    eventually(lambda: tables.load(table.pk).tally.deals == finished)
    for user in users:
        state = click(table, user, "ready")
    return state


def test_a_sheet_takes_a_rondo_in_three_taps_and_asks_for_the_odd_point(db, new_page):
    page = new_page(None, 320, 568)
    page.goto("/sheet/")
    for seat, name in enumerate(["Anna", "Jānis", "Līga", "Ģirts"]):
        page.locator(f"[name=name{seat}]").fill(name)
    expect(page.locator("[name=stakes]")).to_be_visible()
    page.locator("[name=rules]").select_option("R")
    expect(page.locator("[name=stakes]")).to_be_hidden()
    page.locator("main form button").last.click()

    def lost_by(seat):
        # The keypad takes a tap that comes sooner for the second of a double tap.
        page.wait_for_timeout(600)
        page.locator(f'[name=who][value="{seat}"]').check()
        page.locator('[name=contract][value="rondo"]').check()

    def took(seat, mark):
        page.locator(f'[name=took{seat}][value="{mark}"]').click()

    def written(count):
        page.locator("#write-rondo").click()
        eventually(lambda: len(Sheet.objects.get().entries) == count)
        expect(page.locator("#deal-number")).to_contain_text(str(count + 1))
        return Sheet.objects.get().entries[-1]

    lost_by(1)
    assert written(1)["marks"] == "3L22"

    lost_by(0)
    for seat in (1, 2, 3):
        took(seat, "1")
    expect(page.locator("#no-such-rondo")).to_be_visible()
    expect(page.locator("#write-rondo")).to_be_disabled()
    took(1, "2")
    took(2, "L")
    expect(page.locator("#write-rondo")).to_be_disabled()
    page.locator('[name=odd][value="2"]').check()
    assert_accessible(page, "rondo-sheet")
    entry = written(2)
    assert (entry["marks"], entry["odd"]) == ("L2L1", [2])


def test_a_sheet_of_five_names_both_who_sit_out(page):
    names = ["Anna", "Jānis", "Līga", "Māris", "Zane"]
    sheet = outside_playwright(Sheet.objects.create)(names=names, rules="R")
    page.goto(sheet.get_absolute_url())
    page.locator('[name=who][value="1"]').check()
    page.locator('[name=contract][value="rondo"]').check()
    legends = page.locator("#rondo [data-seat]:visible legend")
    expect(legends).to_have_text(["Anna, Līga", "Māris", "Zane"])
