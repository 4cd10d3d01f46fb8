"""A tap that was meant for something else costs nothing, and a deliberate one counts at once.

The page's clock stands still unless a test moves it, and what the page sends is kept from the
server unless a test lets it through.
"""

import time
from collections import Counter
from itertools import cycle

import pytest
from playwright.sync_api import expect

from games import tables
from games.engine import DECK, Action, Deal, Move, Rules
from tests.support.pages import A_WHILE_MS, card, open_table
from tests.support.servers import eventually
from tests.support.tables import NICKS, click, make_user, moves_of, pinned_deal, play, seated

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)
ALL_TRUMPS = Deal(Rules.PM, 0, (DECK[:8], DECK[8:16], DECK[16:24]), DECK[24:])
ZOLE, CONCEDE = Move(Action.BID, "zole"), Move(Action.CONCEDE)
PHONES = [(320, 568), (390, 664)]
DELAYS_MS = (150, 375, 600)

# What the page does that could cost something: a click sent, a move chosen, or the page left.
WATCH = """
  window.deeds = [];
  window.isCutOff = true;
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    const { type, intent, move } = JSON.parse(text);
    if (type === "click" && intent !== "ready") deeds.push(move ?? intent);
    if (type !== "click" || !isCutOff) send.call(this, text);
  };
  addEventListener("click", (event) => {
    const way = event.target.closest("a, button[form], form button");
    if (way && !way.matches("[target], [type=button]")) deeds.push(`leaves by ${way.id}`);
    if (way) event.preventDefault();
  });
  window.standStill = () => {
    for (const one of document.getAnimations()) {
      if (one.effect.getTiming().iterations < Infinity) one.finish();
    }
  };
  window.tally = () => {
    const chosen = [...document.querySelectorAll("[data-ahead][aria-pressed=true]")];
    return [...deeds, ...chosen.map((one) => `chose ${one.id}`)];
  };
  // Points at which each control can be hit now: the middle of what shows, and two corners.
  window.targets = (selector) => {
    standStill();
    return [...document.querySelectorAll(selector)].flatMap((control) => {
      const { left, top, width, height } = control.getBoundingClientRect();
      const hits = [8, height / 2, height - 8]
        .flatMap((y) => [8, width / 2, width - 8].map((x) => [left + x, top + y]))
        .filter((spot) => width && control.contains(document.elementFromPoint(...spot)));
      const name = control.id || control.textContent.trim();
      const spots = [hits[0], hits[hits.length >> 1], hits.at(-1)];
      return hits.length ? spots.map((spot) => ({ name, spot, opens: control.dataset.open })) : [];
    });
  };
  window.clearUp = () => {
    document.querySelector("dialog[open]")?.close();
    document.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
    document.querySelector(".game [aria-pressed=true]")?.click();
    document.dispatchEvent(new CustomEvent("socket:refused"));
    deeds.length = 0;
  };
"""


@pytest.fixture
def phone(new_page):
    def phone(user, table, screen=PHONES[1]):
        page = new_page(user, *screen, has_touch=True, is_mobile=True, reduced_motion="reduce")
        page.add_init_script(WATCH)
        page.clock.install()
        expect(open_table(page, table).locator("#chat-log p").first).to_be_attached()
        page.clock.pause_at(time.time() + 3)
        return page

    return phone


def tap(page, spot, after_ms=0):
    """Gives all that the page has done so far."""
    page.clock.run_for(after_ms)
    page.touchscreen.tap(*spot)
    return page.evaluate("standStill(), tally()")


def targets(page, selector):
    return page.evaluate("(selector) => targets(selector)", selector)


def spot_of(page, name):
    return targets(page, f"#{name}")[1]["spot"]


def frame_comes(page, check):
    eventually(lambda: page.clock.run_for(10) or check())
    page.evaluate("standStill()")


def second_taps(page, swept, way=(), layer=".room"):
    """Each control that `way` leads to, and then those that it opens, tapped twice.

    Yields the control's name, and what the second tap did.
    """

    def go():
        page.evaluate("clearUp()")
        for spot in way:
            tap(page, spot, A_WHILE_MS)

    go()
    found, opened = targets(page, f"{layer} :is(button:enabled, a)"), set()
    if (names := (layer, *(target["name"] for target in found))) in swept:
        return
    swept.add(names)
    for target, delay in zip(found, cycle(DELAYS_MS), strict=False):
        go()
        first = tap(page, target["spot"], A_WHILE_MS)
        inner = page.evaluate(
            "() => ['dialog[open]', '.with-menu #menu'].find((one) => document.querySelector(one))"
        )
        second = tap(page, target["spot"], delay)
        yield target["name"], list(Counter(second) - Counter(first))
        if inner not in (None, layer) and (opening := target["opens"] or inner) not in opened:
            opened.add(opening)
            yield from second_taps(page, swept, (*way, target["spot"]), inner)


def bidding(users):
    return users[0], seated(users, ALL_TRUMPS, private=True, rated=False)


def leading(users):
    play(table := seated(users, ALL_TRUMPS), users, [(0, ZOLE)])
    return users[0], table


def waiting_to_play(users):
    play(table := seated(users, DEAL), users, MOVES[:4])
    return users[2], table


def between_deals(users):
    play(table := seated(users, DEAL, match=6), users, [*MOVES[:4], (2, CONCEDE)])
    return users[2], table


@pytest.mark.parametrize("screen", PHONES, ids=str)
def test_no_second_tap_on_any_control_costs_anything(db, phone, screen):
    found, swept = [], set()
    # A dialog is swept where it is first met, so the moment with the most to lose goes first.
    for number, moment in enumerate((leading, waiting_to_play, bidding, between_deals)):
        page = phone(*moment([make_user(f"{nick}{number}") for nick in NICKS]), screen)
        found += second_taps(page, swept)
        page.close()
    assert {name for name, _ in found} >= {
        *("card-QC", "card-9H", "claim", "bid-zole", "next-deal", "last-deal", "to-lobby"),
        *("open-previous", "concede", "keep-playing", "quit", "do-not-quit"),
    }
    assert not [(name, deeds) for name, deeds in found if deeds]


@pytest.mark.parametrize("screen", PHONES, ids=str)
def test_no_second_tap_on_a_card_reaches_the_one_that_takes_its_place(users, phone, screen):
    table = seated(users, ALL_TRUMPS)
    play(table, users, [(0, ZOLE)])
    page = phone(users[0], table, screen)
    page.evaluate("isCutOff = false")
    for place, delay in zip((3, 0, 5, 2, 1, 1), cycle(DELAYS_MS), strict=False):
        held = tables.load(table.pk).deal.hand(0)
        spot = spot_of(page, f"card-{held[place]}")
        first = tap(page, spot, A_WHILE_MS)
        assert first[-1] == f"play {held[place]}"
        frame_comes(page, lambda gone=held[place]: not card(page, gone).count())
        assert tap(page, spot, delay) == first
        while (state := tables.load(table.pk)).turn != 0:
            click(table, users[state.turn], "move", state.deal.legal_moves()[-1])
        eventually(lambda: page.clock.run_for(500) or page.locator("#status[data-mine]").count())


def test_quick_deliberate_play_is_not_slowed(users, phone):
    table = seated(users, ALL_TRUMPS)
    page = phone(users[0], table)
    page.evaluate("isCutOff = false")
    tap(page, spot_of(page, "bid-zole"))
    assert tap(page, spot_of(page, "confirm-bid"), 150) == ["bid zole"]
    frame_comes(page, page.locator("[data-move='play QC']").count)
    assert tap(page, spot_of(page, "card-QC"), 150)[-1] == "play QC"
    frame_comes(page, lambda: not card(page, "QC").count())
    # It has slid to where another card lay, as its player knew that it would.
    assert tap(page, spot_of(page, "card-JS"), 150)[-1] == "chose card-JS"


@pytest.mark.parametrize("delay", DELAYS_MS)
def test_a_choice_is_taken_back_however_soon(users, phone, delay):
    play(table := seated(users, DEAL), users, MOVES[:4])
    page = phone(users[2], table)
    spot = spot_of(page, "card-9H")
    assert tap(page, spot) == ["chose card-9H"]
    assert tap(page, spot, delay) == []


def test_taking_a_choice_back_too_late_chooses_no_other_card(users, phone):
    play(table := seated(users, ALL_TRUMPS), users, [(0, ZOLE)])
    page = phone(users[1], table)
    page.evaluate("isCutOff = false")
    chosen = tables.load(table.pk).deal.hand(1)[3]
    tap(page, spot := spot_of(page, f"card-{chosen}"))
    play(table, users, [(0, Move(Action.PLAY, "QC"))])
    frame_comes(page, page.locator("#status[data-mine]").count)
    eventually(lambda: page.clock.run_for(100) or page.evaluate("deeds"))
    frame_comes(page, lambda: not card(page, chosen).count())
    assert tap(page, spot, 300) == [f"play {chosen}"]
    assert tap(page, spot, A_WHILE_MS)[-1].startswith("chose")


def test_by_touch_choosing_a_card_and_unchoosing_it_buries_nothing(users, phone):
    play(table := seated(users, DEAL), users, MOVES[:2])
    page = phone(users[2], table)
    spot = spot_of(page, "card-AC")
    tap(page, spot)
    expect(card(page, "AC")).to_have_attribute("aria-pressed", "true")
    assert tap(page, spot, 100) == []
    expect(card(page, "AC")).to_have_attribute("aria-pressed", "false")
    expect(page.locator("#prompt p")).not_to_contain_text("dubult", use_inner_text=True)
