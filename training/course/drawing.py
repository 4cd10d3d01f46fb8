"""A lesson's screen as the table's regions, without the labels whose words are yet to be taught."""

import re
from dataclasses import replace
from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from msgspec import Struct, structs

from games import wording
from games.board import by_request, deal_board
from games.board.deal_view import DealView, ShownCards
from games.board.felt import Declared, FeltLabel, Frame, SessionFacts
from games.board.hand import Buried, Hand, Prompt
from games.board.trick import Slot, TrickCount, TrickWinner, TurnClock
from games.engine import Contract, Phase
from games.engine.cards import Card
from games.engine.seats import BySeat
from games.engine.tally import Tally
from games.glossary import Word
from realtime.regions import Hidden, Region
from training.course.screens import BASICS, COURSE, Screen
from training.course.script import OWN, Reply, Row, Tell, own_points

_SIGNS = {"C": "♣", "S": "♠", "H": "♥", "D": "♦"}
_CARD, _TAUGHT = re.compile(r"\[(\w[CSHD])\]([.,:!?]?)"), re.compile(r"\*(.+?)\*")


class Speech(Region, Struct, frozen=True):
    template = "training/course/regions/speech.html"
    text: str
    # "right", "wrong" or "plain".
    tone: str

    @property
    def marked_up(self) -> SafeString:
        text = _TAUGHT.sub(r"<dfn>\1</dfn>", escape(self.text))
        return mark_safe(_CARD.sub(lambda found: _small_card(*found.groups()), text))


class Heading(Region, Struct, frozen=True):
    """In the status line's place. The page's scripts read whose turn it is from it."""

    template = "training/course/regions/heading.html"
    number: int
    title: str
    done: int
    steps: int
    turn: str
    # What the screen waits for: "choice", "reading" or "reply".
    waits_for: str
    moment: str
    # The screen's own address, which a reload comes back to.
    url: str


class Figure(Region, Struct, frozen=True):
    template = "training/course/regions/figure.html"
    is_one_off = True
    rows: tuple[Row, ...]


class Meter(Region, Struct, frozen=True):
    template = "training/course/regions/meter.html"
    points: int
    goal: int
    is_alone: bool


class Onward(Region, Struct, frozen=True):
    template = "training/course/regions/onward.html"
    label: str = ""
    url: str = ""
    # There is no way on but to choose.
    asks: bool = False


class Taker(TrickWinner, frozen=True):
    template = "training/course/regions/taker.html"


def regions(request: HttpRequest, screen: Screen) -> dict[str, Region]:
    view = _view(request, screen)
    drawn = {name: _as_taught(each, screen) for name, each in deal_board(view).items()}
    if Word.DEAL not in screen.known or not isinstance(screen.step, Tell):
        drawn |= {"verdict": Hidden("verdict"), "result": Hidden("result")}
    url = reverse("training:lesson", args=[screen.number])
    fields = (("trail", screen.trail), *(("choice", card) for card in screen.held))
    step = screen.step
    return drawn | {
        "session": SessionFacts(playing=True, solo=True, quick=False),
        "status": _heading(screen, view, url),
        "coach": Speech(screen.said, _tone(screen)),
        "figure": Figure(step.figure if isinstance(step, Tell) else ()),
        "counter": _meter(screen) if view.cards else Hidden("counter"),
        "trick_button": Hidden("open-trick"),
        "last_trick": Hidden("last-trick"),
        "onward": _onward(screen),
        "position": by_request.Position(url, fields, waits=isinstance(step, Reply)),
        # The page takes one tap for each number, and another try must count as a new one.
        "turn_clock": TurnClock(3 * screen.at + (2 if screen.wrong else len(screen.held)), 0, 0),
    }


def _view(request: HttpRequest, screen: Screen) -> DealView:
    deal = screen.shown
    view = by_request.DealInPlay(deal, OWN).view(request)
    names = BySeat(by_request.names_around(OWN))
    players = BySeat(
        each and replace(each, name=name) for each, name in zip(view.players, names, strict=True)
    )
    view = structs.replace(view, names=names, players=players, shown=ShownCards())
    if isinstance(screen.step, Tell) and screen.step.figure:
        return structs.replace(view, cards=None, turn=None, recent=())
    if deal.phase is Phase.OVER:
        result = Tally(pules=screen.position.pules).after(deal)[1]
        return structs.replace(view, recent=(replace(result, number=0),))
    return view


def _as_taught(region: Region, screen: Screen) -> Region:
    known = screen.known
    # Before the first whole deal, a position is a few cards with no past.
    has_past = Word.DEAL in known
    # The trick before a position was never seen.
    is_fresh = not screen.shown.trick.cards and screen.shown == screen.position.deal
    match region:
        case Frame(part=part) if part == "forehand" or Word.LIELAIS not in known:
            return structs.replace(region, part="")
        case Declared() if Word.LIELAIS not in known:
            return Declared()
        case FeltLabel():
            return structs.replace(region, pules=screen.position.pules.common)
        case TrickCount() if not has_past:
            return structs.replace(region, count=0)
        case Buried() if not has_past:
            return Buried(())
        case Slot() if is_fresh:
            return structs.replace(region, card=None)
        case TrickWinner() if is_fresh:
            return TrickWinner()
        case TrickWinner():
            return Taker(region.place, region.name)
        case Prompt():
            return structs.replace(region, bids=screen.bids) if screen.asks else Prompt()
        case Hand():
            return _hand(region, screen)
    return region


def _hand(hand: Hand, screen: Screen) -> Hand:
    is_burying = screen.deal.phase is Phase.BURYING
    cards = tuple(
        structs.replace(
            card,
            action=card.action if screen.asks else "",
            from_talon=card.from_talon and is_burying,
        )
        for card in hand.cards
    )
    return Hand(cards, hand.phase, my_turn=screen.asks)


def _heading(screen: Screen, view: DealView, url: str) -> Heading:
    replies = isinstance(screen.step, Reply)
    return Heading(
        screen.number,
        str(screen.lesson.title),
        done=screen.at + 1,
        steps=len(screen.lesson.steps),
        turn=view.place(view.turn) if view.turn is not None and (screen.asks or replies) else "",
        waits_for="choice" if screen.asks else "reply" if replies else "reading",
        moment=view.moment,
        url=f"{url}?{urlencode({'trail': screen.trail})}" if screen.trail else url,
    )


def _tone(screen: Screen) -> str:
    if screen.wrong or screen.forbidden:
        return "wrong"
    is_praise = screen.follows_success and isinstance(screen.step, Tell)
    return "right" if is_praise or screen.is_last else "plain"


def _meter(screen: Screen) -> Region:
    deal = screen.shown
    counts = deal.contract in (Contract.LIELAIS, Contract.ZOLE) and deal.phase is Phase.PLAYING
    if not counts or Word.CARD_POINTS not in screen.known:
        return Hidden("counter")
    return Meter(own_points(deal), screen.position.goal, is_alone=deal.declarer == OWN)


def _onward(screen: Screen) -> Onward:
    if screen.asks:
        return Onward(asks=True)
    if screen.wrong:
        return Onward(_("Try again"))
    if not screen.is_last:
        return (
            Onward(pgettext("in a lesson", "Next")) if isinstance(screen.step, Tell) else Onward()
        )
    if screen.number in (BASICS, len(COURSE)):
        return Onward(_("What next?"), reverse("training:what_next"))
    return Onward(_("Next lesson"), reverse("training:lesson", args=[screen.number + 1]))


def _small_card(card: Card, punctuation: str) -> str:
    return format_html(
        '<span class="with-card">'
        '<span class="small-card" data-suit="{}" role="img" aria-label="{}">'
        "{}{}</span>{}</span>",
        card[1],
        wording.card_name(card),
        card[0].replace("T", "10"),
        _SIGNS[card[1]],
        punctuation,
    )
