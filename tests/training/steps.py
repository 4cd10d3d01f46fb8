"""Days and entries made quickly, with `basic` as the opponents, and a player's requests."""

import random
import re
from fractions import Fraction
from functools import cache

from django.utils import timezone

from games.bots import Level, decide
from games.bots.decisions import after_choices
from games.bots.judgement import choice_of
from games.engine import DECK, Action, Bid, Move, Rules, deal_from, seat_view
from tests.support.pages import COMPILING, CORNER, card, click_until_taken
from training.daily import days
from training.models import Day, Puzzle, SetEntry
from training.puzzles import stock
from training.sets import dealing, playing

SEED = "5eed" * 16
# Every test day has the cards of this one, so that no test depends on the date.
FIRST_DAY = "2026-01-01"


def chooser(style):
    """A level, or a number that seeds a player who chooses anything."""
    rng = random.Random(style)

    def choose(deal):
        view = seat_view(deal, deal.turn)
        if style in ("easy", "basic") or len(view.hand) > 8:
            return choice_of(decide(Level.EASY if style == "easy" else Level.BASIC, view, rng))
        return rng.choice(deal.legal_moves()[:2] if not view.playable else deal.legal_moves()).value

    return choose


@cache
def played(cards, style):
    return dealing.played(cards, chooser(style), chooser("basic"))


def make_day(date=None):
    date = date or timezone.localdate()
    day = Day.objects.create(date=date, closes_at=days.deadline(date), seed=SEED, is_ready=True)
    rows = [
        day.deals.create(number=n, draw=n, deck=dealing.deck(SEED, FIRST_DAY, n))
        for n in range(1, 7)
    ]
    for level, style in zip(Level, ("easy", "basic", "basic"), strict=True):
        entry = day.entries.create(level=level, is_ranked=True)
        for row in rows:
            playing.store(entry.plays.create(deal=row), played(row.cards, style))
    return day


def play_deals(day, user, style, count=6):
    return play_on(days.begin(day, user), style, count)


def play_on(entry, style, count):
    for _ in range(count):
        play = entry.plays.get(finished_at=None)
        playing.store(play, played(play.deal.cards, style))
    return SetEntry.objects.get(pk=entry.pk)


def recount(day):
    """Each finisher's percentage, by comparing every pair of stored deals."""
    scores = {
        entry: {p.deal_id: dealing.own_score(p.restore()) for p in entry.plays.exclude(score=None)}
        for entry in day.entries.filter(is_ranked=True)
    }
    results = {}
    for entry, own in scores.items():
        total = 0
        for deal, score in own.items():
            others = [s[deal] for other, s in scores.items() if other != entry and deal in s]
            won = sum(1 if score > o else Fraction(1, 2) if score == o else 0 for o in others)
            total += Fraction(won) / len(others)
        if len(own) == 6:
            name = entry.user.username if entry.user else entry.level
            results[name] = int(total * 1000 / 6 + Fraction(1, 2))
    return results


def listed(response):
    """A board as (place, name, thousandths)."""
    rows = response.context["board"].rows
    return [(row.place, row.level or row.user.username, row.permille) for row in rows]


def cards_in(html):
    return set(re.findall(r'(?:#|data-card="|value=")([AKQJT987][CSHD])"', html))


def move(client, url, seen, *choice):
    fields = {"seen": seen, "choice": choice}
    return client.post(f"{url}move/", fields, headers={"HX-Request": "true"})


def stock_puzzles(*themes):
    """The first shipped puzzle of each theme given, and no others."""
    Puzzle.objects.all().delete()
    finds, puzzles = _shipped().copy(), []
    for theme in themes:
        finds.remove(find := next(find for find in finds if find.theme == theme))
        puzzles.append(Puzzle.objects.create(**stock.columns(find)))
    return puzzles


_shipped = cache(stock.shipped)


def hurry(page):
    """The opponents hardly pause before they move."""
    page.add_init_script("localStorage.setItem('zole.quick', 'on')")
    return page


def choose_in(page, choice):
    """Tap a bid or cards."""
    if choice in tuple(Bid):
        page.locator(f"#bid-{choice}[data-move]").click()
        if choice in (Bid.ZOLE, Bid.MAZA_ZOLE):
            page.locator("#confirm-bid").click()
    elif " " in choice:
        for code in choice.split():
            card(page, code).click(position=CORNER)
        page.locator("#bury").click()
    else:
        click_until_taken(page.locator(f'[data-move="play {choice}"]'))


def play_out_in(page, pick=0):
    """Take the first (or last) choice offered until the deal ends. Gives each position met."""
    seen, position = [], page.locator("#position:not([data-waits], [data-old])")
    while True:
        position.wait_for(state="attached", timeout=COMPILING)
        offered, shown = position.evaluate("""(position) => {
          position.dataset.old = "";
          const all = (selector) => [...document.querySelectorAll(selector)];
          return [
            all("[data-move]").map((control) => control.dataset.move.split(" ")[1]),
            all(".game [data-card]").map((card) => card.dataset.card).join(),
          ];
        }""")
        seen.append(shown)
        if not offered:
            page.locator("#verdict").wait_for()
            # The way on may lie where the last card was tapped, and would take a tap for a slip.
            page.wait_for_timeout(700)
            return seen
        choose_in(page, " ".join(offered[-2:]) if len(offered) == 10 else offered[pick])
        if len(offered) == 10:
            page.locator("#bury").wait_for(state="detached")


# The first hand holds the eight best trumps, only picks up, buries two queens and gives up.
BLUNDERED = after_choices(deal_from(DECK, Rules.PM, 0), ["pick", "QC QS"]).after(
    0, Move(Action.CONCEDE)
)
