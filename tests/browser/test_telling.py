"""What the table tells a player without being asked: on the felt, by sound and by touch."""

import time

import pytest
from playwright.sync_api import expect

from games import tables
from games.engine import Action, Move
from games.models import DealRecord
from moderation.models import Case
from moderation.terms import Measure
from tests.moderation.steps import decision, make_moderator, report
from tests.support.audits import SCREENS, assert_accessible, assert_fits
from tests.support.commands import command
from tests.support.pages import button, from_menu, open_table
from tests.support.servers import eventually
from tests.support.tables import (
    click,
    deal_again,
    make_user,
    moves_of,
    outside_playwright,
    pinned_deal,
    play,
    seated,
    set_deadline,
)

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)
CONCEDED = [*MOVES[:4], (2, Move(Action.CONCEDE))]

# Through the console, as a browser takes anything that a test evaluates for a touch.
LISTEN = """
  const start = OscillatorNode.prototype.start;
  OscillatorNode.prototype.start = function (at) {
    console.log(`tone ${this.frequency.value}`);
    start.call(this, at);
  };
  navigator.vibrate = () => console.log("buzz");
  navigator.wakeLock.request = async () => {
    console.log("awake");
    return { release: () => console.log("asleep") };
  };
"""
COVERED_CARDS = """() => [...document.querySelectorAll(".slot .card")].flatMap((card) => {
  const a = card.getBoundingClientRect();
  const around = ".slot .card, #trick-winner, .bubble, .sidebar, .plaque, .frame, .tag, #hand li";
  return [...document.querySelectorAll(around)].filter((other) => {
    const b = other.getBoundingClientRect();
    const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    return other !== card && wide > 2 && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  }).map((other) => other.id || other.getAttribute("class"));
})"""


def listen(page):
    cues = []
    page.add_init_script(LISTEN)
    page.on("console", lambda message: cues.append(message.text))
    return cues


def heard(page, cues, cue):
    """Playwright hands events over only while it is called."""
    eventually(lambda: page.wait_for_timeout(20) or cue in cues)


def test_a_quick_games_first_turn_sounds_on_a_page_that_was_never_touched(users, new_page):
    page = new_page(users[2])
    cues = listen(page)
    table = seated(users[:1], DEAL)
    outside_playwright(tables.sit_down)(table.pk, users[1])
    page.goto("/lobby/")
    button(page, "Ātrā spēle").click()
    eventually(lambda: page.wait_for_timeout(20) or tables.load(table.pk).is_full)
    for user in users[:2]:
        click(table, user, "ready")
    heard(page, cues, "awake")
    play(table, users, MOVES[:1])
    heard(page, cues, "tone 880")
    assert "buzz" not in cues


def test_a_wake_lock_that_was_refused_or_taken_back_is_asked_for_at_the_next_tap(users, new_page):
    page = new_page(users[0], 390, 844, has_touch=True)
    page.add_init_script("""
      window.locks = [];
      let isTapped = false;
      addEventListener("pointerup", () => (isTapped = true), { capture: true });
      addEventListener("click", () => (isTapped = false));
      navigator.wakeLock.request = async () => {
        if (!isTapped) throw new DOMException("Only after a tap", "NotAllowedError");
        return locks[locks.push({}) - 1];
      };
    """)
    expect(open_table(page, seated(users, DEAL)).locator("#chat-log p").first).to_be_attached()
    held = []
    for happening in ("", "", "locks[0].onrelease()"):
        page.evaluate(happening)
        page.locator("#rated").tap()
        held.append(page.evaluate("locks.length"))
    assert held == [1, 1, 2]


def test_a_win_and_a_loss_differ_in_look_and_sound(users, new_page):
    table = seated(users, DEAL)
    winner, loser = pages = [new_page(user) for user in users[1:]]
    happy, sad = map(listen, pages)
    for page in pages:
        open_table(page, table).locator("#open-options").click()
    loser.get_by_label("Vibrēt").check()
    play(table, users, CONCEDED[:1])
    heard(loser, sad, "buzz")
    play(table, users, CONCEDED[1:])
    expect(winner.locator("#verdict[data-verdict=won]")).to_have_text("Tu uzvari +4")
    expect(loser.locator("#verdict[data-verdict=lost]")).to_have_text("Tu zaudē −8")
    heard(winner, happy, "tone 1047")
    heard(loser, sad, "tone 220")
    assert ("tone 220" in happy, "tone 1047" in sad) == (False, False)
    click(table, users[0], "leave")
    heard(winner, happy, "asleep")


@pytest.mark.parametrize("seats", [3, 4])
def test_nothing_covers_a_played_card_not_even_the_chat(four, new_page, watch, seats):
    deal = DEAL if seats == 3 else pinned_deal("the dealer pays and is paid as a defender", 1)
    users, moves = four[:seats], moves_of(deal)
    table = seated(users, deal)
    play(table, users, moves[: len(deal.bids) + 5])
    page = new_page(users[1], 390, 844, reduced_motion="reduce")
    page.clock.install()
    expect(open_table(page, table).locator("#chat-log p").first).to_be_attached()
    page.clock.pause_at(time.time() + 3)
    for seat in deal.lineup.playing:
        watch(table, users[seat]).say("Labvakar visiem pie šī galda! " * 5)
    expect(page.locator(".bubble")).to_have_count(3)
    expect(page.locator(".slot .card")).to_have_count(3)
    covered = {}
    for chat_is in ("closed", "open"):
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            covered[chat_is, width] = page.evaluate(COVERED_CARDS)
        page.evaluate("document.getElementById('open-chat').click()")
    assert not {where: what for where, what in covered.items() if what}


def test_a_phrase_takes_one_tap_and_shows_by_the_frame_in_the_readers_language(users, new_page):
    table = seated(users, DEAL)
    anna = open_table(new_page(users[0]), table)
    olga = open_table(new_page(users[2], 390, 844, language="ru"), table)
    expect(olga.locator("#chat-log p")).to_have_count(3)
    button(anna, "Veiksmi!").click()
    expect(olga.locator(".seat.left .bubble")).to_have_text("Удачи!")
    expect(anna.locator(".said")).to_have_text("Anna Veiksmi!")
    expect(olga.locator(".bubble")).to_have_count(0)


def test_the_clock_is_by_the_hand_and_grows_urgent(users, new_page):
    page = new_page(users[1], 390, 844)
    cues = listen(page)
    page.clock.install()
    open_table(page, seated(users, DEAL)).locator("#status").click()
    clock = page.locator(".countdown")
    assert 0 < page.locator("#hand").bounding_box()["y"] - clock.bounding_box()["y"] < 80
    expect(clock).to_have_class("countdown mine")
    page.clock.pause_at(time.time() + 3)
    page.clock.fast_forward((int(clock.text_content()) - 9) * 1000)
    expect(clock).to_have_class("countdown mine soon")
    page.clock.fast_forward(6000)
    expect(clock).to_have_class("countdown mine soon hurry")
    heard(page, cues, "tone 1175")


def test_a_missed_turn_is_told_on_the_felt_until_the_player_moves(users, new_page):
    table = seated(users, DEAL)
    play(table, users, MOVES[:2])
    page = open_table(new_page(users[2], 390, 844, language="ru"), table)
    set_deadline(table, time.time())
    expect(page.locator("#stand-in")).to_contain_text("После второго пропуска")
    assert_fits(page, "table missed")
    while (state := tables.load(table.pk)).occupant(2).misses_in_a_row:
        click(table, users[state.turn], "move", state.deal.legal_moves()[0])
    expect(page.locator("#stand-in")).to_be_hidden()


def test_a_table_that_becomes_unrated_says_so_and_why(users, new_page):
    table = seated(users[:2])
    page = open_table(new_page(users[0], 390, 844), table)
    expect(page.locator("#rated")).to_have_text("Reitinga spēle.")
    click(table, users[1], "add_computers", level="easy")
    for shown in (".toast", "#rated"):
        expect(page.locator(shown)).to_be_visible()
        expect(page.locator(shown)).to_have_text("Bez reitinga: spēlē dators.")


@pytest.mark.parametrize(
    ("measure", "what"), [(Measure.WARN, "Brīdinājums"), (Measure.MUTE, "Rīgas laika")]
)
def test_a_sanction_reaches_the_open_table(users, new_page, measure, what):
    page = open_table(new_page(users[0], 390, 844), seated(users, DEAL))
    page.locator("#open-chat").click()
    expect(page.locator("#chat-form")).to_be_visible()
    page.locator("#close-chat").click()
    outside_playwright(report)(users[1], users[0], "swearing")
    desk, case = new_page(make_moderator()), Case.objects.get()
    desk.goto(case.get_absolute_url())
    token = desk.locator("[name=csrfmiddlewaretoken]").first.input_value()
    form = decision(case, measure, confirm="", csrfmiddlewaretoken=token)
    desk.request.post(desk.url, form=form)

    notice = page.locator(".moderation-notices")
    expect(notice).to_contain_text(what)
    expect(notice).to_contain_text("Tā nedara.")
    expect(notice.get_by_role("link", name="Pārsūdzēt")).to_be_visible()
    # The notices are fetched again as the account changes, and have no box at that instant.
    box, status = (eventually(each.bounding_box) for each in (notice, page.locator("#status")))
    assert box["y"] > status["y"] + 20
    assert_accessible(page, f"table {measure}")
    button(notice, "Aizvērt").click()
    expect(page.locator(".moderation-notices .notice")).to_have_count(0)
    page.reload()
    page.locator("#open-chat").click()
    expect(page.locator(".moderation-notices .notice")).to_have_count(0)
    for control in ("#chat-form", ".phrases"):
        expect(page.locator(control)).to_be_visible(visible=measure is Measure.WARN)


def test_someone_banned_between_deals_reads_why_beside_the_summary(users, new_page):
    table = seated(users, DEAL)
    play(table, users, CONCEDED)
    page = open_table(new_page(users[0], 390, 844), table)
    outside_playwright(command)("ban", "Anna", "--reason", "No komandrindas.")
    expect(page.locator("#summary")).to_be_visible()
    expect(page.locator(".moderation-notices")).to_contain_text("bez termiņa")
    page.get_by_role("link", name="Pārsūdzēt").click()
    page.wait_for_url("**/appeal/**")


@pytest.mark.parametrize("private", [False, True])
def test_a_leaver_keeps_their_own_sessions_sheet_and_cards(users, new_page, private):
    table = seated(users, DEAL, private=private)
    play(table, users, CONCEDED)
    page = open_table(new_page(users[0]), table)
    from_menu(page, "Atslēgties")
    expect(page.locator("#summary")).to_contain_text("Par partiju")
    company = [make_user("Marta"), *users[1:]]
    outside_playwright(tables.sit_down)(table.pk, company[0])
    deal_again(table, company, other := pinned_deal("lielais ends with 91"))
    play(table, company, moves_of(other))

    button(page, "Kārtis iepr.p").click()
    expect(page.locator("#previous-cards h3").first).to_contain_text("Anna")
    page.keyboard.press("Escape")
    button(page, "Punkti").click()
    expect(page.locator("#whole-sheet thead")).to_contain_text("Anna")
    with page.expect_popup() as review:
        page.locator("#whole-sheet a").click()
    review.value.wait_for_url(f"**/deal/{DealRecord.objects.earliest('pk').pk}/")


def test_offline_the_points_are_those_that_the_page_has(users, new_page):
    table = seated(users, DEAL)
    play(table, users, CONCEDED)
    page = open_table(new_page(users[0], 390, 844), table)
    page.context.set_offline(True)
    button(page, "Punkti").click()
    expect(page.locator("#sheet-dialog")).to_contain_text("Neizdevās ielādēt")
    expect(page.locator("#whole-sheet tfoot")).to_contain_text("−8")


def test_a_guests_name_is_whole_on_the_smallest_phone(new_page):
    page = new_page(None, 320, 568)
    page.goto("/")
    button(page, "Spēlēt uzreiz").first.click()
    expect(page.locator("#hand button").first).to_be_visible()
    is_whole = "(name) => name.scrollWidth <= name.clientWidth"
    assert page.locator(".bottom .nick").evaluate(is_whole)
    for size in ({"width": 320, "height": 568}, {"width": 1280, "height": 800}):
        page.set_viewport_size(size)
        button(page, "Punkti").click()
        assert page.locator("#whole-sheet th", has_text="Viesis").evaluate(is_whole)
        page.keyboard.press("Escape")
    assert page.locator("#sheet th", has_text="Viesis").evaluate(is_whole)


@pytest.mark.parametrize("is_old", [False, True])
def test_an_old_browser_is_told_before_it_sits_down(page, is_old):
    if is_old:
        page.add_init_script("CSS.supports = () => false")
    page.goto("/")
    expect(page.locator("#old-browser")).to_be_visible(visible=is_old)
