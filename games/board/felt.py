"""The players' frames, and what else on the green field stays while the cards are played."""

from msgspec import Struct, structs

from games import wording
from games.board.deal_view import DealView
from games.board.marks import Mark, marks
from games.board.perspective import Perspective
from games.board.trick import Backs
from games.bots import Level
from games.engine import Bid, Contract, Phase, SeatView
from games.engine.rules import TALON_SIZE
from games.engine.seats import HandIndex, TableSeat
from games.flow.state import Occupant, Stage
from realtime.regions import Region


class SessionFacts(Region, Struct, frozen=True):
    """For the page's scripts."""

    template = "games/board/session_facts.html"
    playing: bool
    # The viewer is alone with computer players.
    solo: bool
    quick: bool


class Progress(Region, Struct, frozen=True):
    """Which of a match's deals this is."""

    template = "games/board/progress.html"
    deal: int = 0
    planned: int | None = None


class Frame(Region, Struct, frozen=True):
    template = "games/board/frame.html"
    blanks = ("name", "user_id", "points", "rating", "sign", "tone")
    place: str
    name: str = ""
    sign: str = ""
    tone: int = 0
    user_id: int | None = None
    computer: str = ""
    points: str = ""
    # The contract that this seat declared, "pass", "forehand", "dealer" or nothing.
    part: str = ""
    # "no_show", "gone", "away", "offline", "last_deal", "ready" or nothing.
    condition: str = ""
    rating: str = ""
    provisional: bool = False
    annulled: bool = False
    personal_pules: int = 0
    has_statistics: bool = False

    @property
    def level(self) -> object:
        return wording.LEVELS[Level(self.computer)]

    @property
    def contract(self) -> object:
        return wording.CONTRACTS[Contract(self.part)] if self.part in tuple(Contract) else ""


class FeltLabel(Region, Struct, frozen=True):
    """What holds for everyone: the common pules, or a contract that nobody declared."""

    template = "games/board/felt_label.html"
    pules: int
    # "galds", "rondo", nothing, or for the one to whom it happened, "overcalled".
    note: str


class Declared(Region, Struct, frozen=True):
    """Who plays alone, and what."""

    template = "games/board/declared.html"
    blanks = ("name",)
    contract: Contract | None = None
    name: str = ""

    @property
    def label(self) -> object:
        return self.contract and wording.CONTRACTS[self.contract]


def felt(view: DealView) -> dict[str, Region]:
    cards = view.cards
    regions: dict[str, Region] = {
        "declared": _declared(view),
        "felt_label": FeltLabel(0, _note(view)),
        "talon": Backs("talon", TALON_SIZE if cards and cards.phase is Phase.BIDDING else 0),
    }
    for seat, mark in zip(view.seats, marks(view.players), strict=True):
        regions[f"frame_{view.place(seat)}"] = _frame(view, seat, mark)
    return regions


def table_felt(view: Perspective) -> dict[str, Region]:
    """The felt, with what a session adds to it: points, ratings and pules."""
    regions, me = felt(view), view.me
    for seat in view.seats:
        name = f"frame_{view.place(seat)}"
        if (player := view.players[seat]) and isinstance(frame := regions[name], Frame):
            regions[name] = _in_session(frame, view, seat, player)
    return regions | {
        "session": SessionFacts(
            playing=view.stage in (Stage.DEAL, Stage.RESULT) and not view.ended,
            solo=view.is_solo and me is not None,
            quick=me is not None and me.quick,
        ),
        "progress": _progress(view),
        "felt_label": FeltLabel(view.open_pules.common, _note(view)),
    }


def _note(view: DealView) -> str:
    cards = view.cards
    if cards and cards.contract in (Contract.GALDS, Contract.RONDO):
        return str(cards.contract)
    return "overcalled" if cards and _is_overcalled(cards, cards.seat) else ""


def _is_overcalled(cards: SeatView, hand: HandIndex | None) -> bool:
    return cards.contract is Contract.ZOLE and cards.bid_of(hand) is Bid.MAZA_ZOLE


def _progress(view: Perspective) -> Progress:
    if not (view.options.deals and view.session_id):
        return Progress()
    return Progress(view.tally.deals + (view.stage is Stage.DEAL), view.options.deals)


def _declared(view: DealView) -> Declared:
    if view.cards is None or view.cards.declarer is None:
        return Declared()
    return Declared(view.cards.contract, view.name_of(view.cards.declarer))


def _frame(view: DealView, seat: TableSeat, mark: Mark) -> Frame:
    if (player := view.players[seat]) is None:
        return Frame(view.place(seat))
    return Frame(
        place=view.place(seat),
        name=player.name,
        sign=mark.sign,
        tone=mark.tone,
        computer=player.computer,
        part=_part(view.cards, view.cards.lineup.hand_of(seat)) if view.cards else "",
    )


def _in_session(frame: Frame, view: Perspective, seat: TableSeat, player: Occupant) -> Frame:
    ratings = view.ratings
    rating, change = ratings.before[seat], ratings.changes[seat] if ratings.changes else 0
    totals = view.tally.final_totals if view.ended else view.tally.totals
    return structs.replace(
        frame,
        user_id=player.user_id,
        points=wording.signed(totals[seat]) if view.session_id else "",
        condition=_condition(view, player),
        rating="" if rating is None else str(wording.whole_rating(rating + change)),
        provisional=bool(ratings.changes) and not view.ended,
        annulled=ratings.annulled[seat],
        personal_pules=view.open_pules.personal.count(seat),
        has_statistics=True,
    )


def _part(cards: SeatView, hand: HandIndex | None) -> str:
    if hand is None:
        return "dealer"
    if cards.contract and hand == cards.declarer:
        return cards.contract
    if cards.phase is not Phase.BIDDING:
        return ""
    # A pass, or a mazā zole that may still be overcalled.
    if bid := cards.bid_of(hand):
        return bid
    return "forehand" if hand == cards.forehand else ""


def _condition(view: Perspective, player: Occupant) -> str:
    if player.awaited and (player.away or player.departure):
        return "no_show"
    if player.departure:
        return "gone"
    if player.away:
        return "away"
    if player.user_id in view.offline and not view.ended:
        return "offline"
    if view.stage is Stage.RESULT and player.is_person and player.ready:
        return "ready"
    return "last_deal" if player.last_deal else ""
