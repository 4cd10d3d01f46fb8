"""What a player clicks apart from cards: the bids, the buttons, and the dialogs behind them."""

from msgspec import Struct

from games import wording
from games.board.perspective import Perspective
from games.engine import Bid, Phase, SeatView
from games.engine.cards import Cards
from games.engine.rules import TALON_SIZE, RuleSet, Stake
from games.engine.seats import hand_after
from games.flow.state import Stage
from realtime.regions import Hidden, Region


class SittingOut(Region, Struct, frozen=True):
    """In the place of the dealer's hand."""

    template = "games/board/sitting_out.html"


class Prompt(Region, Struct, frozen=True):
    """What the table asks of this player, apart from playing a card."""

    template = "games/board/prompt.html"
    # While this player has yet to bid.
    rule_set: RuleSet | None = None
    # How many pay a declarer, or are paid.
    others: int = 0
    # Their turn is still to come, and they may pass in advance.
    ahead: bool = False
    to_bury: int = 0

    @property
    def choices(self) -> list[tuple[Bid, object, Stake | None]]:
        """Each bid, with all that a costly one wins or loses."""
        assert self.rule_set is not None
        costly = {Bid.ZOLE: self.rule_set.zole, Bid.MAZA_ZOLE: self.rule_set.maza_zole}
        stakes = {
            bid: Stake(each.win * self.others, each.loss * self.others)
            for bid, each in costly.items()
        }
        return [(bid, wording.BIDS[bid], stakes.get(bid)) for bid in self.rule_set.bids]


class StandIn(Region, Struct, frozen=True):
    """Tells a player that a move was made for them, or that all their moves now are."""

    template = "games/board/stand_in.html"
    missed: bool = False
    away: bool = False
    # Staying away costs no seat here.
    keeps_seat: bool = False


class Buried(Region, Struct, frozen=True):
    template = "games/board/buried.html"
    cards: Cards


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
    leaves_cards: bool
    keeps_seats: bool


class QuitWarning(Region, Struct, frozen=True):
    template = "games/board/quit_warning.html"
    applies: bool
    is_offence: bool
    is_solo: bool
    rated: bool
    called_last_deal: bool
    keeps_seats: bool


def controls(view: Perspective) -> dict[str, Region]:
    me, own = view.me, view.own_cards
    # From a kept seat the stand-in plays on in the deals to come, too.
    keeps_seats = view.options.keeps_seats
    leaves_cards = view.leaves_cards or (keeps_seats and me is not None)
    return {
        "buried": Buried(own.buried if own else ()),
        "stand_in": _stand_in(view),
        "sheet_button": SheetButton(view.session_id),
        "sitting_out": SittingOut() if view.sits_out else Hidden("sitting-out"),
        "prompt": _prompt(view, own) if own else Prompt(),
        "quit_warning": QuitWarning(
            leaves_cards,
            view.would_quit,
            view.is_solo,
            not view.ratings.unrated,
            bool(me and me.last_deal),
            keeps_seats,
        ),
        "toolbar": Toolbar(
            session_id=view.session_id,
            seated=bool(me),
            in_session=view.stage in (Stage.DEAL, Stage.RESULT),
            has_previous=view.tally.played > 0,
            can_concede=view.may_concede,
            last_deal=bool(me and me.last_deal and not view.ended),
            leaves_cards=leaves_cards,
            keeps_seats=keeps_seats,
        ),
    }


def _prompt(view: Perspective, cards: SeatView) -> Prompt:
    if cards.phase is Phase.BIDDING and cards.seat is not None:
        have_bid = [hand_after(cards.forehand, step) for step in range(len(cards.bids))]
        if cards.seat not in have_bid:
            return Prompt(cards.rule_set, view.options.seats - 1, ahead=not view.is_my_turn)
    if view.is_my_turn and cards.phase is Phase.BURYING:
        return Prompt(to_bury=TALON_SIZE - len(cards.buried))
    return Prompt()


def _stand_in(view: Perspective) -> StandIn:
    if view.me is None or view.stage is not Stage.DEAL:
        return StandIn()
    return StandIn(view.me.misses_in_a_row > 0, view.me.away, view.options.keeps_seats)
