"""Whole tournaments in browsers, and each of their pages checked with axe on the way."""

from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from games import tables
from games.engine import Action, Move, Phase
from games.flow.state import Stage
from tests.moderation.steps import make_moderator
from tests.support.audits import assert_accessible
from tests.support.pages import make_move
from tests.support.servers import eventually
from tests.tournaments.steps import (
    NAMES,
    fresh,
    games_in_play,
    members,
    recount,
    seated_names,
    stored_standings,
    url,
)
from tournaments.models import Tournament

PHONE = 390, 844
# For so long after a tap, a sheet takes any other for its double.
DOUBLE_TAP_MS = 500


@pytest.fixture(scope="module")
def server_options():
    timing = {"summary": 3, "between_rounds": 3600, "recovery": 0}
    return {"timing": {"gathering": 90, "stand_in": 90}, "TOURNAMENT_TIMING": timing}


def visit(page, address, name):
    assert page.goto(address).ok
    assert_accessible(page, f"tournament {name}")


def create(page, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(str(value))
    page.locator("#create").click()


def skip_the_wait(tournament):
    Tournament.objects.filter(pk=tournament.pk).update(
        starts_at=timezone.now(), due_at=timezone.now()
    )


def play_at(game, pages):
    """Forehand plays lielais, and everyone plays the first card that they may."""
    while (state := tables.load(game.pk)).stage is not Stage.CLOSED:
        if state.turn is None:
            eventually(lambda: tables.load(game.pk).stage is not Stage.WAITING)
            continue
        bidding = state.deal.phase is Phase.BIDDING
        move = Move(Action.BID, "pick") if bidding else state.deal.legal_moves()[0]
        make_move(pages[state.occupant(state.turn).name], move)
        eventually(lambda seq=state.seq: tables.load(game.pk).seq > seq)


def leave_and_come_back(page):
    table = page.url
    expect(page.locator("#last-deal")).to_be_disabled()
    page.locator("#leave").click()
    expect(page.locator("#quit-warning")).to_contain_text("lielos punktus")
    page.locator("#quit").click()
    page.get_by_role("link", name="Rudens kauss").click()
    page.locator("#come-back").click()
    page.wait_for_url(table)


def test_seven_play_two_rounds_online(new_page):
    users = members(7)
    pages = {
        user.username: new_page(user, *(PHONE if number % 2 else ()), reduced_motion="reduce")
        for number, user in enumerate(users)
    }
    host, second, *others = pages.values()
    visit(host, reverse("tournaments:new_online"), "new online")
    host.get_by_role("button", name="Klasiskā, 7 × 24").click()
    expect(host.locator("[name=deals]")).to_have_value("24")
    start = timezone.localtime() + timedelta(hours=1)
    create(host, name="Rudens kauss", starts_at=f"{start:%Y-%m-%dT%H:%M}", rounds=2, deals=1)
    host.wait_for_url("**/tournament/*/")
    tournament, visitor = Tournament.objects.get(online=True, series=None), new_page(language="ru")
    visitor.goto(url("page", tournament))
    for page in pages.values():
        page.goto("/lobby/")
        page.get_by_role("link", name="Rudens kauss").click()
        page.locator("#enter").click()
        expect(page.locator("#withdraw")).to_be_visible()
    expect(second.locator("body")).to_have_attribute("data-socket", "open")
    second.locator(".chat input[type=text], .chat input:not([type])").fill("Veiksmi visiem!")
    second.keyboard.press("Enter")
    for page in (host, visitor):
        expect(page.locator("#standings tbody tr")).to_have_count(7)
        expect(page.locator("#chat-log")).to_contain_text("Veiksmi visiem!")
    expect(host.locator("#tournament-status")).to_contain_text("5")
    assert_accessible(host, "tournament before the start")
    visit(others[0], reverse("tournaments:index"), "index")
    visit(others[1], "/lobby/", "lobby")
    others[2].goto("/rules/")

    for number in (1, 2):
        skip_the_wait(tournament)
        for page in pages.values():
            page.wait_for_url("**/table/*/")
        expect(visitor.locator("#round-tables h2")).to_have_text(f"Тур {number}")
        if number == 2:
            assert_accessible(visitor, "tournament in play")
            expect(host.locator("#round-plaque")).to_contain_text("2. kārta")
            assert_accessible(host, "tournament table")
            leave_and_come_back(host)
        for game in games_in_play(tournament):
            play_at(game, pages)
        for page in pages.values():
            page.wait_for_url(f"**{url('page', tournament)}")
        eventually(lambda: fresh(tournament).stage != "playing")

    standings = stored_standings(tournament)
    assert standings == recount(tournament)
    assert [len(table) for table in seated_names(tournament, 2)] == [4, 3]
    winner = next(iter(standings))
    for page in (host, visitor):
        expect(page.locator("#podium li").first).to_contain_text(winner)
        expect(page.locator("#standings tbody th")).to_have_text(list(standings))
    assert_accessible(host, "tournament finished")
    visit(visitor, url("round", tournament, 1), "round")
    visitor.get_by_role("link", name="Таблица").first.click()
    visitor.wait_for_url("**/session/*/")
    visit(visitor, reverse("ratings:profile", args=[winner]), "profile")
    expect(visitor.locator("#places-won")).to_contain_text("Rudens kauss")
    ruling = reverse("admin:tournaments_tournament_change", args=[tournament.pk])
    visit(new_page(make_moderator()), ruling, "ruling")


def write(phone, who, contract, ending):
    """Three taps, the last of them doubled."""
    phone.locator(".keys.who label", has_text=who).click()
    phone.locator(f'[name=contract][value="{contract}"]').click()
    phone.locator(f'button[value="{contract} {ending}"]').dblclick()
    phone.wait_for_timeout(DOUBLE_TAP_MS)


def test_two_phones_share_a_kitchen_tables_sheet(new_page):
    first, second = new_page(None, *PHONE), new_page(None, *PHONE)
    visit(first, reverse("tournaments:new_sheet"), "new sheet")
    create(first, **{f"name{seat}": name for seat, name in enumerate(NAMES[:5])})
    first.wait_for_url("**/sheet/*/")
    second.goto(first.url)
    first.locator('[value="passed"]').click()
    expect(second.locator("#deal-head")).to_contain_text("Kopējās pules: 2")
    write(second, "Ольга", "lielais", "won plain")
    expect(first.locator("#sheet-totals b")).to_have_text(["−2", "−2", "+8", "−2", "−2"])
    assert_accessible(first, "tournament sheet of five")
    first.wait_for_timeout(DOUBLE_TAP_MS)
    first.on("dialog", lambda dialog: dialog.accept())
    first.locator("#undo").click()
    expect(second.locator("#sheet-totals b")).to_have_text(["0"] * 5)
