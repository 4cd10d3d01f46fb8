"""People at a table, in Chromium, against a real daphne."""

import pytest
from playwright.sync_api import expect

from games import tables
from games.models import DealRecord, LoggedMove, Table
from tests.support.pages import (
    button,
    from_menu,
    make_move,
    sign_up,
)
from tests.support.servers import eventually
from tests.support.tables import (
    NICKS,
)


def play_first_choices(table, pages):
    """Until the deal is over, each seat clicks the first thing that it may."""
    while (state := tables.load(table.pk)).turn is not None:
        if state.turn in pages:
            make_move(pages[state.turn], state.deal.legal_moves()[0])
        eventually(lambda: tables.load(table.pk).seq > state.seq)


def test_three_people_sign_up_meet_in_the_lobby_and_play(new_page):
    pages = [new_page(width=width, reduced_motion="reduce") for width in (1000, 390, 390)]
    for page, nick in zip(pages, NICKS, strict=True):
        sign_up(page, nick)
    expect(pages[0].locator("#online")).to_contain_text("Ольга")
    button(pages[0], "Jauna spēle").click()
    pages[0].get_by_label("Mazā zole").check()
    button(pages[0], "Atvērt galdu").click()
    for page, line in zip(pages[1:], ("Anna - ??? - ???", "Anna - Jānis - ???"), strict=True):
        expect(page.locator("#open-tables")).to_contain_text(f"Zole [PM] : {line}")
        button(page, "Pievienoties").click()

    table = Table.objects.get()
    for number in (1, 2):
        for page in pages:
            expect(page.locator("#hand button")).to_have_count(8)
        if number == 2:
            from_menu(pages[1], "Pēdējā partija")
            expect(pages[0].locator("#chat-log")).to_contain_text("Jānis piesaka pēdējo partiju")
        play_first_choices(table, dict(enumerate(pages)))
        for page in pages:
            expect(page.locator("#result")).to_contain_text(f"{number}. partija")
        if number == 1:
            button(pages[0], "Kārtis iepr.p").click()
            expect(pages[0].locator("#previous-cards [data-card]")).to_have_count(28)
            pages[0].locator("#previous-cards").click()
            for page in pages:
                button(page, "Nākamā partija").click()

    for page in pages:
        expect(page.locator("#summary")).to_be_visible()
    assert LoggedMove.objects.filter(mover="person").count() == 2 * 27
    assert all(all(row.restore().shuffle.values) for row in DealRecord.objects.all())
    button(pages[0], "Palikt pie galda").click()
    expect(pages[0].locator("#waiting-room")).to_contain_text("Trūkst viena spēlētāja")


@pytest.mark.slow
def test_a_visitor_plays_at_once(page):
    page.goto("/")
    button(page, "Spēlēt uzreiz").first.click()
    expect(page.locator("#hand button").first).to_be_visible()
    expect(page.locator("#player-left")).to_contain_text("dators")
    expect(page.locator(".countdown")).to_be_hidden()
    play_first_choices(Table.objects.get(), {0: page})
    expect(button(page, "Nākamā partija")).to_be_visible()
