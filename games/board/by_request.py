"""A deal that one person plays against computer players, with no table: each move is a request.

A view builds a `DealInPlay`, lets the request move it on, and answers with `page` or `frame`.
Where the deal is kept, and who answers the player, is the view's own business.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh
from msgspec import Struct

from accounts.nicks import GUEST_PREFIX
from games import tables, wording
from games.board import deal_board
from games.board.deal_view import DealView, deal_view
from games.bots import Level
from games.bots.decisions import after_choice
from games.bots.judgement import Choice
from games.engine import DECK, Bid, Deal, IllegalMoveError, Phase
from games.engine.cards import suit_of
from games.engine.moves import Violation
from games.engine.rules import TALON_SIZE
from games.engine.seats import HANDS, ByHand, BySeat, HandIndex
from games.flow.seating import COMPUTER_NAMES
from games.flow.state import Occupant
from realtime.regions import Region, Screen, Toast


class Position(Region, Struct, frozen=True):
    """The form by which the page sends the next move, or asks for it."""

    template = "games/board/position.html"
    is_one_off = True
    url: str
    fields: tuple[tuple[str, object], ...]
    waits: bool


def names_around(own: HandIndex) -> ByHand[str]:
    """At a table of three."""
    return ByHand(_around(own, len(HANDS), _("You")))


def _around(own: int, size: int, name: str) -> list[str]:
    names = (name, *COMPUTER_NAMES[1:])
    return [names[(place - own) % size] for place in range(size)]


@dataclass(frozen=True)
class DealInPlay:
    deal: Deal
    own: HandIndex
    # Its place in a set of deals, if it has one.
    number: int = 0
    # Why the request changed nothing, in the player's language.
    problem: str = ""

    @property
    def waits(self) -> bool:
        """Whether the next move is an opponent's, or the player's last card."""
        turn = self.deal.turn
        return turn is not None and (turn != self.own or len(self.deal.hand(turn)) == 1)

    @property
    def decided(self) -> Deal:
        """The deal to keep. A burial is one decision, so the page holds on to its first card."""
        return replace(self.deal, buried=()) if self.deal.phase is Phase.BURYING else self.deal

    def after(self, choice: Choice) -> Self:
        """Raises IllegalMoveError."""
        return replace(self, deal=after_choice(self.deal, choice))

    def after_request(self, request: HttpRequest) -> Self:
        """With the player's choice made, or with the reason why it cannot be."""
        values = request.POST.getlist("choice")
        if not self._is_a_choice(values):
            return self.refused(_("Choose one of the offered cards or bids."))
        try:
            return self.after(" ".join(values))
        except IllegalMoveError as error:
            if error.violation is Violation.MUST_FOLLOW:
                return self.refused(wording.MUST_FOLLOW[suit_of(self.deal.trick.cards[0])])
            return self.refused(wording.VIOLATIONS[error.violation])

    def refused(self, problem: object) -> Self:
        return replace(self, problem=str(problem))

    def view(self, request: HttpRequest) -> DealView:
        user, lineup = request.user, self.deal.lineup
        own = lineup.seat_of(self.own)
        names = _around(own, lineup.size, user.get_username() or GUEST_PREFIX)
        me = Occupant(names[own], user.pk or 0, mark=user.mark if user.is_authenticated else "")
        players = BySeat(
            me if seat == own else Occupant(name, None, Level.STRONG)
            for seat, name in enumerate(names)
        )
        return deal_view(self.deal, self.own, players, self.number)

    def regions(self, request: HttpRequest, url: str, **fields: object) -> dict[str, Region]:
        """The page posts its next move to `url`, with these fields."""
        held = self.deal.buried if self.deal != self.decided else ()
        position = Position(url, (*fields.items(), *(("choice", c) for c in held)), self.waits)
        regions = deal_board(self.view(request)) | {"position": position}
        return regions | {"problem": Toast(self.problem, "click")} if self.problem else regions

    def _is_a_choice(self, values: Sequence[str]) -> bool:
        most = TALON_SIZE if self.deal.phase is Phase.BURYING else 1
        return 0 < len(values) <= most and all(value in (*DECK, *Bid) for value in values)


def page(
    request: HttpRequest, template: str, regions: Mapping[str, Region], context: Mapping[str, Any]
) -> HttpResponse:
    """`template` extends games/deal_by_request.html."""
    return render(request, template, {"board": regions, "timing": tables.timing(), **context})


def frame(request: HttpRequest, regions: Mapping[str, Region]) -> HttpResponse:
    """The answer to a move: what a table's socket would send."""
    if request.headers.get("HX-Target", "position") != "position":
        # The page is of another release, and has no places for these regions.
        return HttpResponseClientRefresh()
    return HttpResponse(Screen(get_language()).changes(regions))


def send_to(request: HttpRequest, url: str) -> HttpResponse:
    """The answer to a move after which the page is left."""
    return HttpResponseClientRedirect(url) if "HX-Request" in request.headers else redirect(url)
