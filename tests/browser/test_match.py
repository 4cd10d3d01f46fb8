"""Four browsers play a match."""

from playwright.sync_api import expect

from games import tables
from games.engine import Action, Move
from games.models import DealRecord, Session, Table
from tests.support.pages import button, make_move, play_in
from tests.support.servers import eventually
from tests.support.tables import moves_of, outside_playwright, pinned_deals, stack_the_deck

# A passed deal, another, and a lielais that takes a pule.
OPENING = pinned_deals("the first all-pass writes two pules and the next one")
LENGTH = 8


def test_four_play_a_match_with_pules_and_then_a_rematch(four, new_page):
    pages = [new_page(user, 390, 844, reduced_motion="reduce") for user in four]
    for page in pages:
        page.goto("/lobby/")
    host = pages[0]
    button(host, "Jauna spēle").click()
    host.locator("#more-options").click()
    host.get_by_label("Četras").check()
    host.get_by_role("radio", name=str(LENGTH), exact=True).check()
    button(host, "Atvērt galdu").click()
    expect(host.locator("#waiting-room")).to_contain_text("Trūkst trīs")
    table = Table.objects.get()
    eventually(lambda: tables.load(table.pk).seats[0].ready)
    outside_playwright(stack_the_deck)(table, *OPENING)
    expect(pages[1].locator("#open-tables")).to_contain_text("Anna - ??? - ??? - ???")
    for page in pages[1:]:
        button(page, "Pievienoties").click()
        page.wait_for_url("**/table/**")

    for number in range(1, LENGTH + 1):
        for page in pages:
            expect(page.locator("#progress")).to_contain_text(f"{number} / {LENGTH}")
        state = tables.load(table.pk)
        [dealer] = state.deal.lineup.sitting_out
        expect(pages[dealer].locator("#sitting-out")).to_be_visible()
        expect(pages[dealer].locator("#hand [data-card]")).to_have_count(0)
        if number <= len(OPENING):
            play_in(pages, moves_of(OPENING[number - 1]))
        else:
            for move in (Move(Action.BID, "zole"), Move(Action.CONCEDE)):
                make_move(pages[state.turn], move)
        if number == 1:
            expect(host.locator("#felt-label")).to_have_text("2 pules")
        if number == len(OPENING):
            expect(host.locator("#result")).to_contain_text("izņem kopējo puli")
        for page in pages if number < LENGTH else ():
            page.locator("#next-deal").click()

    expect(pages[2].locator("#summary h2")).to_have_text("Tu uzvari mačā!")
    expect(host.locator("#summary h2")).to_have_text("Ольга uzvar mačā")
    expect(host.locator(".final-ratings td")).to_have_count(4)
    review = new_page(four[0])
    review.goto(f"/deal/{DealRecord.objects.last().pk}/")
    expect(review.locator("[data-finding=sound]")).to_be_visible()
    for page in pages[:3]:
        button(page, "Revanšs").click()
    expect(host.locator("#rematch-awaited")).to_have_text("Vēl gaidām: Pēteris")
    button(pages[3], "Revanšs").click()
    expect(host.locator("#progress")).to_contain_text(f"1 / {LENGTH}")
    assert list(Session.objects.order_by("pk").values_list("completed", flat=True)) == [True, False]
