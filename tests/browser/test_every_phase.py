"""Every phase and dialog of the table: it fits every screen, and axe finds nothing in it.

The nicks are as long as nicks can be.
"""

import time
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games import chat, tables
from games.engine import DECK, Action, Deal, Move, Rules
from games.engine.rules import Stake
from games.models import Seat
from moderation.casework import actions
from moderation.terms import Measure, Offence
from tests.support.audits import (
    PHONE,
    SCREENS,
    TIGHT_SCREENS,
    assert_accessible,
    assert_fits,
    large_text,
)
from tests.support.pages import become, open_table
from tests.support.servers import eventually
from tests.support.tables import (
    click,
    deal_again,
    make_user,
    moves_of,
    outside_playwright,
    pinned_deal,
    pinned_deals,
    play,
    play_case,
    seated,
    set_deadline,
    with_computers,
)
from training.course.first_lessons import WHOLE_DEAL

LIELAIS = pinned_deal("lielais ends with 30")
MOVES = moves_of(LIELAIS)
PULES = "the oldest personal pule of another player goes first"


@pytest.fixture
def users(db):
    nicks = ("Anna_Marija_Ozoliņa1", "Jānis-no-Mazsalacas2", "Ольга_Владимировна_3")
    return [make_user(nick) for nick in nicks]


@pytest.fixture
def audit(new_page):
    """Look at the table as it is now, in Latvian, and in wordier Russian where room is short."""
    page = new_page(reduced_motion="reduce")

    def audit(table, user, name, shown):
        for language, screens in (("ru", TIGHT_SCREENS), ("lv", SCREENS)):
            become(page.context, user, language)
            expect(open_table(page, table).locator(shown).first).to_be_attached()
            assert_fits(page, f"table {name} {language}", screens)
        assert_accessible(page, f"table {name}")
        with large_text(page):
            assert_fits(page, f"table {name} large", [PHONE])
        return page

    return audit


def open_dialog(page, opener, shown):
    page.locator(opener).click()
    expect(page.locator(f"dialog[open] {shown}").first).to_be_visible()
    assert_accessible(page, f"dialog {opener}")
    page.keyboard.press("Escape")


def with_pules(users):
    """A table at the result of its third deal, with a common and two personal pules open."""
    table = seated(users, pinned_deal(PULES))
    for index in range(3):
        if index:
            deal_again(table, users, pinned_deal(PULES, index))
        play(table, users, moves_of(pinned_deal(PULES, index)))
    return table


def test_from_the_waiting_room_through_a_deal(users, audit):
    table = seated(users[:2], LIELAIS)
    audit(table, users[2], "invited", "#join")
    audit(table, users[0], "waiting", "#add-easy")
    outside_playwright(tables.sit_down)(table.pk, users[2])
    audit(table, users[2], "roll call", "#waiting-room .footnote")
    for user in users[:2]:
        click(table, user, "ready")
    made = 0
    for name, upto, shown in [
        ("bidding", 1, "#bid-pick"),
        ("burying", 2, "#bury"),
        ("playing", 5, "#card-9H:enabled"),
        ("trick", 7, "[data-winner]"),
        ("result", len(MOVES), "#next-deal"),
    ]:
        play(table, users, MOVES[made:upto])
        audit(table, users[2], name, shown)
        made = upto


@pytest.mark.parametrize(
    "name",
    [
        "zole ends with 91",
        "zole concedes holding 30",
        "maza zole made",
        "galds [3, 3, 2]: card points decide",
        "a win takes one common pule",
    ],
)
def test_each_kind_of_result(users, audit, name):
    deal = pinned_deal(name)
    play(table := seated(users, deal), users, moves_of(deal))
    audit(table, users[0], name, "#next-deal")


def test_pules_and_the_fullest_end_of_a_session(users, audit):
    table = with_pules(users)
    audit(table, users[0], "personal pule", "#next-deal")
    deal_again(table, users, last := pinned_deal("zole ends with 91"))
    click(table, users[1], "last_deal")
    audit(table, users[0], "pules", ".tag.pule")
    play(table, users, moves_of(last))
    audit(table, users[0], "last deal", "#stay")
    audit(table, users[1], "departed", "#finish")


@pytest.mark.parametrize("tricks", [0, 1])
def test_the_rest_are_mine(users, audit, tricks):
    deal = Deal(Rules.PM, 0, (DECK[:8], DECK[8:16], DECK[16:24]), DECK[24:])
    table = seated(users, deal)
    play(table, users, [(0, Move(Action.BID, "pick"))])
    play(table, users, [(0, Move(Action.BURY, card)) for card in deal.talon])
    for _ in range(3 * tricks):
        state = tables.load(table.pk)
        click(table, users[state.turn], "move", state.deal.legal_moves()[0])
    if tricks:
        audit(table, users[0], "claim", "#claim:not([hidden])")
    click(table, users[0], "claim")
    audit(table, users[1], f"claimed {8 - tricks}", ".claimed")


def test_a_spectator_and_an_absent_player(users, audit):
    table = seated(users, LIELAIS)
    play(table, users, MOVES[:2])
    for made in (4, 6):
        set_deadline(table, time.time())
        eventually(lambda made=made: tables.load(table.pk).deal.move_count == made)
        play(table, users, MOVES[4:5] if made == 4 else [])
    audit(table, users[2], "away", "#come-back")
    audit(table, make_user("Skatītājs"), "spectator", "#backs-bottom .card")


@pytest.mark.parametrize("seats", [3, 4])
def test_lost_connections_show_beside_a_notice(users, audit, seats):
    people = [*users, make_user("Pēteris_no_Ventspils")][:seats]
    deal = LIELAIS if seats == 3 else pinned_deal("the dealer pays and is paid as a defender", 1)
    play(table := seated(people, deal), people, moves_of(deal)[:1])
    Seat.objects.update(expected_at=timezone.now() - timedelta(seconds=11))
    warning = actions.Decision(people[0].pk, Measure.WARN, Offence.SWEARING, "Rupji.")
    outside_playwright(actions.decide)(warning, actions.OPERATOR)
    audit(table, people[0], f"offline {seats} bidding", ".tag.warning")
    play(table, people, moves_of(deal)[1:5])
    audit(table, people[0], f"offline {seats} playing", ".tag.warning")


def test_a_coached_deal(users, audit):
    table = with_computers(users[0], WHOLE_DEAL.steps[0].deal, 0, coached=True)
    page = audit(table, users[0], "coached", "#bid-pick")
    open_dialog(page, "#statistics-left", "p")
    click(table, users[0], "move", Move(Action.BID, "pick"))
    audit(table, users[0], "coached burying", "#bury")
    state = tables.load(table.pk)
    while state.turn is not None:
        if state.turn == 0:
            click(table, users[0], "move", state.deal.legal_moves()[0])
        seq = state.seq
        state = eventually(lambda seq=seq: (now := tables.load(table.pk)).seq > seq and now)
    audit(table, users[0], "coached result", "#next-deal")


def test_the_dialogs_and_the_chat(users, new_page):
    table = with_pules(users)
    deal_again(table, users, LIELAIS)
    play(table, users, MOVES[:7])
    outside_playwright(chat.post)(table.pk, users[0].pk, "Labvakar!")
    page = open_table(new_page(users[2], reduced_motion="reduce"), table)
    for opener, shown in [
        ("#open-trick", ".trick-cards"),
        ("#open-previous", ".dealt-cards"),
        ("#open-sheet", "#whole-sheet"),
        ("#statistics-left", ".opponents"),
        ("#open-concede", "#concede"),
        ("#leave", "#quit"),
        ("#open-options", "#commitment"),
    ]:
        open_dialog(page, opener, shown)
    page.set_viewport_size({"width": 390, "height": 844})
    page.locator("#open-chat").click()
    page.context.set_offline(True)
    expect(page.locator("#socket-down")).to_be_visible()
    assert_accessible(page, "table chat offline")


def test_four_seats_through_a_deal(users, audit):
    four = [*users, make_user("Pēteris_no_Ventspils")]
    deal = pinned_deal("the dealer pays and is paid as a defender", 1)
    moves, made = moves_of(deal), 0
    table = seated(four[:1], replace(deal, maza_zole=Stake(6, 7)), match=24)
    audit(table, four[1], "four invited", "#join")
    audit(table, four[0], "four waiting", "#add-easy")
    for user in four[1:]:
        outside_playwright(tables.sit_down)(table.pk, user)
    for user in four:
        click(table, user, "ready")
    for name, upto, seat, shown in [
        ("bidding", 1, 2, "#bid-pick"),
        ("burying", 2, 2, "#bury"),
        ("dealer", 9, 0, ".sitting-out"),
        ("trick", 10, 1, "[data-winner]"),
        ("result", len(moves), 3, "#next-deal"),
    ]:
        play(table, four, moves[made:upto])
        audit(table, four[seat], f"four {name}", shown)
        made = upto


def test_the_score_sheet_of_four_breaks_no_name_on_a_small_phone(four, new_page):
    deal = pinned_deal("the dealer pays and is paid as a defender", 1)
    play(table := seated(four, deal), four, moves_of(deal))
    page = open_table(new_page(four[0], 320, 568), table)
    page.locator("#open-sheet").click()
    names = page.locator("#sheet-dialog thead span")
    expect(names).to_have_count(4)
    names.evaluate_all("all => all.forEach(one => one.innerText = 'Kristiāna')")
    assert_accessible(page, "sheet of four")
    page.set_viewport_size({"width": 320, "height": 568})
    assert all(each.bounding_box()["height"] < 20 for each in names.all())


def test_a_coach_gives_way_to_a_notice_and_once_hidden_stays_hidden(users, new_page):
    table = with_computers(users[0], WHOLE_DEAL.steps[0].deal, 0, coached=True)
    warning = actions.Decision(users[0].pk, Measure.WARN, Offence.SWEARING, "Rupji.")
    outside_playwright(actions.decide)(warning, actions.OPERATOR)
    page = open_table(new_page(users[0], 320, 568), table)
    expect(page.locator(".moderation-notices")).to_be_visible()
    expect(page.locator("#coach")).to_be_hidden()
    page.locator(".moderation-notices .close").click()
    expect(page.locator(".bids-note")).to_contain_text("Mazā zole: nepaņemt neko")
    page.locator("#dismiss-coach").click()
    open_table(page, table)
    expect(page.locator("#bid-pick")).to_be_visible()
    expect(page.locator("#coach")).to_be_hidden()
    expect(page.locator(".bids-note")).to_be_hidden()


def test_a_rating_has_room_beside_a_score_of_three_digits(four, new_page):
    deal = pinned_deal("the dealer pays and is paid as a defender", 1)
    play(table := seated(four, deal, rated=True), four, moves_of(deal))
    page = open_table(new_page(four[0], reduced_motion="reduce"), table)
    expect(page.locator(".frame .rating")).to_have_count(4)
    page.locator(".frame .score").evaluate_all("all => all.forEach(one => one.innerText = '−128')")
    assert_fits(page, "four rated", [*TIGHT_SCREENS, (360, 640), (412, 800), (440, 800)])


def test_the_end_of_a_match_of_four(users, audit):
    four = [*users, make_user("Pēteris_no_Ventspils")]
    name = "a leftover personal pule costs 1 to each of three"
    table = outside_playwright(play_case)(four, name, match=len(pinned_deals(name)))
    page = audit(table, four[0], "match won", "#rematch")
    click(table, four[1], "ready")
    audit(table, four[1], "rematch asked", "#rematch-awaited")
    page.goto(f"/session/{tables.load(table.pk).session_id}/")
    assert_accessible(page, "match session")
    click(table, four[1], "leave")
    page.goto("/lobby/")
    page.locator("#new-game").click()
    page.locator("#more-options").click()
    assert_accessible(page, "match lobby")
