"""What a player clicks: the hand, the bids, the buttons, and the dialogs behind them."""

from msgspec import Struct

from games import wording
from games.board.perspective import Perspective
from games.engine import Bid, Phase, SeatView, card_points
from games.engine.cards import Card, suit_of
from games.engine.pules import PuleChange
from games.engine.rules import TALON_SIZE, Margin
from games.engine.scoring import score_tricks
from games.flow.state import Stage
from realtime.regions import Hidden, Region


class HandCard(Region, Struct, frozen=True):
    template = "games/board/hand_card.html"
    card: Card
    # "play" or "bury"; empty when the card cannot be played.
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
    bids: tuple[Bid, ...] = ()
    to_bury: int = 0
    away: bool = False

    @property
    def choices(self) -> list[tuple[Bid, object]]:
        return [(bid, wording.BIDS[bid]) for bid in self.bids]


class Toolbar(Region, Struct, frozen=True):
    template = "games/board/toolbar.html"
    blanks = ("code",)
    code: str
    seated: bool
    in_session: bool
    has_trick: bool
    has_previous: bool
    can_concede: bool
    last_deal: bool
    leaves_cards: bool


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


def controls(view: Perspective) -> dict[str, Region]:
    me, cards = view.me, view.cards
    concession = _concession(cards) if me and cards else Concession()
    return {
        "hand": _hand(view, cards) if me and cards and not view.result else Hand(),
        "sitting_out": SittingOut() if view.sits_out else Hidden("sitting-out"),
        "prompt": _prompt(view, cards) if me and cards and not view.result else Prompt(),
        "last_trick": _last_trick(view, cards) if cards and cards.tricks else LastTrick(),
        "concession": concession,
        "quit_warning": QuitWarning(
            view.leaves_cards,
            view.would_quit,
            view.is_solo,
            not view.ratings.unrated,
            bool(me and me.last_deal),
        ),
        "toolbar": Toolbar(
            code=view.code,
            seated=bool(me),
            in_session=view.stage in (Stage.DEAL, Stage.RESULT),
            has_trick=bool(cards and cards.tricks),
            has_previous=view.tally.played > 0,
            can_concede=concession.score is not None,
            last_deal=bool(me and me.last_deal and not view.ended),
            leaves_cards=view.leaves_cards,
        ),
    }


def _hand(view: Perspective, cards: SeatView) -> Hand:
    playable = cards.playable
    action = "bury" if cards.phase is Phase.BURYING else "play"
    return Hand(
        tuple(
            HandCard(card, action if card in playable else "", card in cards.talon)
            for card in cards.hand
        ),
        cards.phase,
        view.is_my_turn,
        suit_of(cards.trick.cards[0]) if view.is_my_turn and cards.trick.cards else "",
    )


def _prompt(view: Perspective, cards: SeatView) -> Prompt:
    if view.me and view.me.away:
        return Prompt(away=True)
    if view.is_my_turn and cards.phase is Phase.BIDDING:
        return Prompt(bids=cards.rule_set.bids)
    if view.is_my_turn and cards.phase is Phase.BURYING:
        return Prompt(to_bury=TALON_SIZE - len(cards.buried))
    return Prompt()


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
