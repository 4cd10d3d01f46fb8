"""What a player clicks: the hand, the bids, the buttons, and the dialogs behind them."""

from msgspec import Struct

from games import wording
from games.board.perspective import Perspective
from games.engine import Bid, Phase, SeatView, card_points
from games.engine.cards import Card, Cards, legal_cards, suit_of
from games.engine.claims import may_claim
from games.engine.pules import PuleChange
from games.engine.rules import TALON_SIZE, Margin, RuleSet, Stake
from games.engine.scoring import score_tricks
from games.engine.seats import hand_after
from games.flow.state import Stage
from realtime.regions import Hidden, Region


class HandCard(Region, Struct, frozen=True):
    template = "games/board/hand_card.html"
    card: Card
    # "play", "bury", or "ahead" to be chosen before one's turn. Empty if it cannot be played.
    action: str
    from_talon: bool


class Hand(Region, Struct, frozen=True):
    template = "games/board/hand.html"
    blanks = ("cards",)
    cards: tuple[HandCard, ...] = ()
    phase: str = ""
    my_turn: bool = False
    suit_led: str = ""

    @property
    def why_not(self) -> object:
        return wording.MUST_FOLLOW.get(self.suit_led, "")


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


class Claim(Region, Struct, frozen=True):
    template = "games/board/claim.html"
    offered: bool


class Buried(Region, Struct, frozen=True):
    template = "games/board/buried.html"
    cards: Cards


class SheetButton(Region, Struct, frozen=True):
    template = "games/board/sheet_button.html"
    blanks = ("session_id",)
    session_id: int | None


class TrickButton(Region, Struct, frozen=True):
    template = "games/board/trick_button.html"
    has_trick: bool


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


class TrickPlay(Region, Struct, frozen=True):
    template = "games/board/trick_play.html"
    blanks = ("name",)
    name: str
    card: Card
    won: bool


class LastTrick(Region, Struct, frozen=True):
    template = "games/board/last_trick.html"
    blanks = ("plays", "winner")
    # From the lead on.
    plays: tuple[TrickPlay, ...] = ()
    winner: str = ""
    points: int = 0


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
    applies: bool
    is_offence: bool
    is_solo: bool
    rated: bool
    called_last_deal: bool
    keeps_seats: bool


def controls(view: Perspective) -> dict[str, Region]:
    me, cards = view.me, view.cards
    concession = _concession(cards) if me and cards else Concession()
    own = cards if me and not view.result else None
    # From a kept seat the stand-in plays on in the deals to come, too.
    keeps_seats = view.options.keeps_seats
    leaves_cards = view.leaves_cards or (keeps_seats and me is not None)
    return {
        "hand": _hand(view, own) if own else Hand(),
        "buried": Buried(own.buried if own else ()),
        "claim": Claim(own is not None and may_claim(own)),
        "stand_in": _stand_in(view),
        "trick_button": TrickButton(bool(cards and cards.tricks)),
        "sheet_button": SheetButton(view.session_id),
        "sitting_out": SittingOut() if view.sits_out else Hidden("sitting-out"),
        "prompt": _prompt(view, own) if own else Prompt(),
        "last_trick": _last_trick(view, cards) if cards and cards.tricks else LastTrick(),
        "concession": concession,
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
            can_concede=concession.score is not None,
            last_deal=bool(me and me.last_deal and not view.ended),
            leaves_cards=leaves_cards,
            keeps_seats=keeps_seats,
        ),
    }


def _hand(view: Perspective, cards: SeatView) -> Hand:
    to_follow = () if cards.seat in cards.trick.by_seat else cards.trick.cards
    if cards.phase is Phase.PLAYING and not view.is_my_turn:
        action, playable = "ahead", legal_cards(cards.hand, to_follow)
    else:
        action, playable = "bury" if cards.phase is Phase.BURYING else "play", cards.playable
    return Hand(
        tuple(
            HandCard(card, action if card in playable else "", card in cards.talon)
            for card in cards.hand
        ),
        cards.phase,
        view.is_my_turn,
        suit_of(to_follow[0]) if to_follow else "",
    )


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


def _last_trick(view: Perspective, cards: SeatView) -> LastTrick:
    trick = cards.tricks[-1]
    plays = tuple(
        TrickPlay(view.name_of(hand), card, hand == trick.winner)
        for hand, card in trick.by_seat.items()
    )
    return LastTrick(plays, view.name_of(trick.winner), card_points(trick.cards))


def _concession(cards: SeatView) -> Concession:
    hand, lineup = cards.seat, cards.lineup
    if cards.phase is not Phase.PLAYING or hand is None or hand != cards.declarer:
        return Concession()
    assert cards.contract is not None
    seat = lineup.seat_of(hand)
    outcome = score_tricks(
        cards.rule_set, lineup, cards.contract, hand, cards.tricks, cards.buried, conceded=True
    )
    _, change, paid = cards.pules.after(cards.rules, outcome)
    return Concession(
        outcome.scores[seat] + paid[seat], outcome.declarer_points, outcome.margin, change
    )
