"""No control comes to lie where another has just been, whatever changes at the table."""

import time
from dataclasses import replace
from itertools import combinations, product

import pytest
from playwright.sync_api import expect

from games import tables
from games.engine import DECK, Action, Deal, Move, Rules
from games.engine.seats import Lineup
from games.flow.state import Departure
from games.flow.timing import Timing
from tests.support.pages import open_table
from tests.support.servers import eventually
from tests.support.tables import (
    click,
    deal_again,
    moves_of,
    options_for,
    outside_playwright,
    pinned_deal,
    set_deadline,
)

LIELAIS = pinned_deal("lielais ends with 30")
ME = LIELAIS.declarer
ALL_TRUMPS = Deal(Rules.PM, 1, (DECK[8:14] + DECK[22:24], DECK[14:22], DECK[:8]), DECK[24:])
PASS, ZOLE = Move(Action.BID, "pass"), Move(Action.BID, "zole")
SCREENS = [(320, 568), (390, 844), (568, 320), (844, 390), (1440, 900)]
# A finger that is on its way cannot be called back sooner.
REACTION_MS = 500

# Every layout that the page shows, with when it came and went. The hand is one control, and so
# are the buttons that say "ready".
RECORD = """(trickMs) => {
  const nameOf = (one) => one.closest("#hand")?.id ?? (one.dataset.intent === "ready" || one.id);
  document.querySelector(".game").dataset.trickMs = trickMs;
  window.layouts = [];
  const end = () => layouts.length && (layouts.at(-1).went ??= performance.now());
  function record() {
    end();
    for (const animation of document.getAnimations()) {
      if (animation.effect.getTiming().iterations < Infinity) animation.finish();
    }
    const controls = [...document.querySelectorAll(":is(.game, #menu) :is(button:enabled, a)")]
      .filter((one) => one.offsetWidth && getComputedStyle(one).visibility === "visible")
      .map((one) => [nameOf(one), one.getBoundingClientRect().toJSON()]);
    const { moment } = document.getElementById("status").dataset;
    layouts.push({ controls, moment, came: performance.now() });
  }
  document.addEventListener("socket:before", end);
  for (const change of ["socket:after", "table:panel", "table:settled"]) {
    document.addEventListener(change, () => queueMicrotask(record));
  }
  record();
}"""
CAUGHT_UP = """(seq) => tableClicks.seq() >= seq
  && !document.querySelector(".settling, .game:not([data-panel]) .result")"""


def at(seats, deal):
    """The same deal, with seat 0's cards at seat 3 where seat 0 deals."""
    first, *others = deal.dealt
    at_four = replace(deal, dealt=(*others, first), forehand=0, lineup=Lineup.led_by(1, 4))
    return deal if seats == 3 else at_four


def overlap(one, other):
    wide = min(one["right"], other["right"]) - max(one["left"], other["left"])
    high = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
    return wide > 1 and high > 1


def slips(layouts):
    return {
        f"{before['moment']} → {after['moment']}: {new} takes the place of {old}"
        for before, after in combinations(layouts, 2)
        if after["came"] - before["went"] < REACTION_MS
        for (old, was), (new, now) in product(before["controls"], after["controls"])
        if old != new and overlap(was, now) and [new, now] not in before["controls"]
    }


@pytest.mark.parametrize("seats", [3, 4])
def test_no_control_takes_anothers_place(four, new_page, seats):
    users = four[:seats]
    lielais, all_trumps = (at(seats, deal) for deal in (LIELAIS, ALL_TRUMPS))
    last = 0 if seats == 3 else 3
    me = users[ME]
    table = outside_playwright(tables.open_table)(me, options_for(lielais), ME)
    sit_down = outside_playwright(tables.sit_down)
    pages = [open_table(new_page(me, *screen), table) for screen in SCREENS]
    for page in pages:
        page.evaluate(RECORD, Timing().trick * 1000)

    def catch_up():
        state = tables.load(table.pk)
        for page in pages:
            page.wait_for_function(CAUGHT_UP, arg=state.seq)

    def play(moves):
        for number, (seat, move) in enumerate(moves):
            click(table, users[seat], "move", move)
            if number < 7:
                catch_up()
        catch_up()

    def deal(cards):
        deal_again(table, users, cards)
        catch_up()

    def miss_a_turn():
        seq = tables.load(table.pk).seq
        set_deadline(table, time.time())
        eventually(lambda: tables.load(table.pk).seq > seq)
        catch_up()

    for user in users:
        if user != me:
            sit_down(table.pk, user)
    for user in users:
        if user != me:
            click(table, user, "ready")
    eventually(lambda: tables.load(table.pk).deal)
    catch_up()
    play(moves_of(lielais))
    deal(lielais)
    play([(seat, PASS) for seat in (1, 2, last)])
    deal(all_trumps)
    play([(1, PASS), (ME, ZOLE)])
    play(
        [
            (1, Move(Action.PLAY, "AC")),
            (ME, Move(Action.PLAY, "JD")),
            (last, Move(Action.PLAY, "AD")),
        ]
    )
    click(table, me, "claim")
    catch_up()
    deal(lielais)
    play(moves_of(lielais)[:2])
    miss_a_turn()
    play(moves_of(lielais)[4:5])
    miss_a_turn()
    expect(pages[0].locator("#come-back")).to_be_visible()
    play([(ME, Move(Action.CONCEDE))])
    # Not by a click: with no page open, they may have lost their seats already.
    for user in users:
        if user != me:
            outside_playwright(tables.unseat)(user.pk, Departure.LEFT)
    catch_up()
    click(table, me, "ready")
    for page in pages:
        expect(page.locator("#add-easy")).to_be_visible()
    click(table, me, "add_computers", level="easy")
    eventually(lambda: tables.load(table.pk).in_session)
    catch_up()

    found = {}
    for screen, page in zip(SCREENS, pages, strict=True):
        layouts = page.evaluate("layouts")
        moments = {layout["moment"] for layout in layouts}
        assert moments >= {"waiting", "bidding", "burying", "playing", "result", "ended"}
        found |= {screen: wrong} if (wrong := slips(layouts)) else {}
    assert not found
