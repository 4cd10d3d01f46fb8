"""A table's buttons, and the dialogs behind them."""

from msgspec import Struct

from games import wording
from games.board.perspective import Perspective
from games.engine import Contract, SeatView
from games.engine.pules import PuleChange
from games.engine.rules import Margin
from games.engine.scoring import score_tricks
from games.flow.options import Pace
from games.flow.state import Stage
from realtime.regions import Hidden, Region


class SittingOut(Region, Struct, frozen=True):
    """In the place of the dealer's hand."""

    template = "games/board/sitting_out.html"
    rondo: bool


class StandIn(Region, Struct, frozen=True):
    """Tells a player that a move was made for them, or that all their moves now are."""

    template = "games/board/stand_in.html"
    missed: bool = False
    away: bool = False
    # Staying away costs no seat here.
    keeps_seat: bool = False


class SheetButton(Region, Struct, frozen=True):
    template = "games/board/sheet_button.html"
    blanks = ("session_id",)
    session_id: int | None


class Toolbar(Region, Struct, frozen=True):
    """The menu. A button that does not apply is disabled, so that the others keep their places."""

    template = "games/board/toolbar.html"
    blanks = ("session_id",)
    session_id: int | None
    seated: bool
    in_session: bool
    has_previous: bool
    can_concede: bool
    last_deal: bool
    asks_before_leaving: bool
    # It would cost the place in a match.
    asks_before_last_deal: bool
    keeps_seats: bool


class Concession(Region, Struct, frozen=True):
    """What "Atmest kārtis" would score now."""

    template = "games/board/concession.html"
    # None where conceding is not possible.
    score: int | None = None
    declarer_points: int | None = None
    margin: Margin = Margin.PLAIN
    pule_change: PuleChange = PuleChange.NONE

    @property
    def margin_name(self) -> object:
        return wording.MARGINS[self.margin]

    @property
    def pule(self) -> object:
        return wording.PULE_CHANGES[self.pule_change]


class QuitWarning(Region, Struct, frozen=True):
    template = "games/board/quit_warning.html"
    leaves_cards: bool
    # One of the words that `_cost_to_others` gives.
    cost: str
    is_offence: bool
    is_solo: bool
    rated: bool
    called_last_deal: bool
    keeps_seats: bool
    has_clock: bool


def controls(view: Perspective) -> dict[str, Region]:
    me = view.me
    # From a kept seat the stand-in plays on in the deals to come, too.
    keeps_seats = view.options.keeps_seats
    leaves_cards = view.leaves_cards or (keeps_seats and me is not None)
    is_rondo = view.cards is not None and view.cards.contract is Contract.RONDO
    cost = "" if keeps_seats else _cost_to_others(view)
    deals_left = (view.options.deals or 0) - view.tally.deals
    return {
        "stand_in": _stand_in(view),
        "sheet_button": SheetButton(view.session_id),
        "sitting_out": SittingOut(is_rondo) if view.sits_out else Hidden("sitting-out"),
        "quit_warning": QuitWarning(
            leaves_cards,
            cost,
            view.would_quit,
            view.is_solo,
            not view.ratings.unrated,
            bool(me and me.last_deal),
            keeps_seats,
            view.options.pace is not Pace.NONE,
        ),
        "toolbar": Toolbar(
            session_id=view.session_id,
            seated=bool(me),
            in_session=view.stage in (Stage.DEAL, Stage.RESULT),
            has_previous=view.tally.played > 0,
            can_concede=view.may_concede,
            last_deal=bool(me and me.last_deal and not view.ended),
            asks_before_leaving=leaves_cards or bool(cost),
            asks_before_last_deal=cost == "match" and not (me and me.last_deal) and deals_left > 1,
            keeps_seats=keeps_seats,
        ),
    }


def concession(view: Perspective) -> dict[str, Region]:
    own = view.own_cards
    return {"concession": _concession(own) if own and view.may_concede else Concession()}


def _concession(cards: SeatView) -> Concession:
    declarer, lineup = cards.declarer, cards.lineup
    assert cards.contract is not None
    assert declarer is not None
    seat = lineup.seat_of(declarer)
    outcome = score_tricks(
        cards.rule_set, lineup, cards.contract, declarer, cards.tricks, cards.buried, conceded=True
    )
    _, change, paid = cards.pules.after(cards.rules, outcome)
    return Concession(
        outcome.scores[seat] + paid[seat], outcome.declarer_points, outcome.margin, change
    )


def _cost_to_others(view: Perspective) -> str:
    """What the other people lose if the viewer gets up now, apart from their company."""
    if view.me is None or view.is_solo or view.stage not in (Stage.DEAL, Stage.RESULT):
        return ""
    is_played_out = view.leaves_cards or view.sits_out
    if view.options.deals:
        return "match" if view.tally.deals + is_played_out < view.options.deals else ""
    if view.stage is Stage.DEAL:
        return "session" if is_played_out else "deal"
    owners = (view.players[seat] for seat in view.open_pules.personal if seat != view.seat)
    return "pules" if any(owner and owner.is_person for owner in owners) else ""


def _stand_in(view: Perspective) -> StandIn:
    if view.me is None or view.stage is not Stage.DEAL:
        return StandIn()
    return StandIn(view.me.misses_in_a_row > 0, view.me.away, view.options.keeps_seats)
