"""The panel over the field: the waiting room, a deal's result and a session's summary."""

from itertools import zip_longest

from msgspec import Struct

from games import wording
from games.access import Role
from games.board.perspective import Perspective
from games.board.result import result
from games.engine.scoring import Scores
from games.engine.seats import BySeat, TableSeat
from games.engine.tally import Tally
from games.flow.commands import Refusal
from games.flow.options import PublicOptions
from games.flow.places import has_places, places
from games.flow.state import Departure, Stage, TableRatings
from realtime.regions import Hidden, Region


class OwnPlace(Region, Struct, frozen=True):
    """At the end of a match, in the stead of how its last deal went."""

    template = "games/board/own_place.html"
    place: int
    places: BySeat[int]
    points: int

    @property
    def is_shared(self) -> bool:
        return self.places.count(self.place) > 1

    @property
    def tone(self) -> str:
        best, worst = min(self.places), max(self.places)
        return "even" if best == worst else {best: "won", worst: "lost"}.get(self.place, "even")


class Summary(Region, Struct, frozen=True):
    template = "games/board/summary.html"
    is_one_off = True
    tally: Tally
    names: BySeat[str]
    ratings: TableRatings
    seat: TableSeat
    departure: Departure | None
    # Only of a match that was played to its end, or that somebody left.
    places: BySeat[int] | None
    # Of a match that ended early.
    planned_deals: int | None
    # Of the deal whose result stands beside the summary.
    last_scores: Scores | None
    # Given if other people played it, whom the viewer may want as friends.
    session_id: int | None = None
    # Given to a guest who played it with people, and can keep it by signing up.
    guests_code: str = ""

    @property
    def headline(self) -> str:
        return wording.match_headline(self.names, self.places or (), self.seat)

    @property
    def leftover_pules(self) -> Scores | None:
        return self.tally.pules.leftover_scores if self.tally.pules.personal else None

    @property
    def ratings_after(self) -> list[int]:
        ratings = self.ratings
        columns = zip_longest(ratings.before, ratings.changes, ratings.refunds)
        return [sum(filter(None, column)) for column in columns]

    @property
    def mine(self) -> dict[str, int]:
        """The figures that explain this viewer's rating change."""
        return {
            "points": self.tally.final_totals[self.seat],
            "expected": self.ratings.expected[self.seat],
            "change": self.ratings.changes[self.seat],
            "forfeited": self.ratings.forfeited[self.seat],
        }

    @property
    def unrated(self) -> object:
        return self.ratings.unrated and wording.UNRATED[self.ratings.unrated]


class WaitingRoom(Region, Struct, frozen=True):
    template = "games/board/waiting_room.html"
    code: str
    free_seats: int
    options: PublicOptions
    closed: bool
    seated: bool
    may_join: bool
    awaited: tuple[str, ...]
    host: str
    is_guest: bool


class PanelActions(Region, Struct, frozen=True):
    """Apart from the panel's text, so that a click does not redraw what is being read."""

    template = "games/board/panel_actions.html"
    blanks = ("code", "review_id")
    # One of the words that `_offer` gives.
    offer: str = ""
    code: str = ""
    # Makes the browser say by itself that it has arrived, with its share in the first shuffle.
    greets: bool = False
    review_id: int | None = None
    # Of the computer players, when the session that has ended was a usual one with them alone.
    level: str = ""
    # Who has yet to ask for the rematch.
    awaited: tuple[str, ...] = ()

    @property
    def levels(self) -> object:
        return wording.LEVELS.items()


def panel(view: Perspective) -> dict[str, Region]:
    between_sessions = view.stage in (Stage.WAITING, Stage.CLOSED) and not view.ended
    offer = _offer(view)
    return {
        **result(view),
        **(_ending(view) if view.ended else {"summary": Hidden("summary")}),
        "waiting_room": _waiting_room(view) if between_sessions else Hidden("waiting-room"),
        "panel_actions": PanelActions(
            offer=offer,
            code=view.code,
            greets=between_sessions and view.me is not None and not view.me.ready,
            review_id=view.deal_id if view.shows_played_deal else None,
            level=_computers_level(view) if view.ended and _may_play_again(view) else "",
            awaited=view.awaited if offer == "rematch_asked" else (),
        ),
    }


def _waiting_room(view: Perspective) -> WaitingRoom:
    free_seats, closed = view.players.count(None), view.stage is Stage.CLOSED
    return WaitingRoom(
        view.code,
        free_seats,
        view.options,
        closed,
        view.me is not None,
        view.join_refusal in (None, Refusal.GUEST),
        view.awaited,
        next((who.name for who in view.players if who and who.is_person), ""),
        view.viewer.is_guest,
    )


def _ending(view: Perspective) -> dict[str, Region]:
    summary = _summary(view)
    if summary.places is None:
        return {"summary": summary}
    points = view.tally.final_totals[summary.seat]
    own_place = OwnPlace(summary.places[summary.seat], summary.places, points)
    return {"summary": summary, "verdict": own_place}


def _summary(view: Perspective) -> Summary:
    seat = view.seat or TableSeat(0)
    player = view.players[seat]
    departure = player.departure if player else None
    departures = [each.departure if each else None for each in view.players]
    is_placed = has_places(view.options.deals, view.completes_match, departures)
    ranked = places(view.tally.final_totals, departures) if is_placed else None
    with_people = sum(bool(each and each.is_person) for each in view.players) > 1
    return Summary(
        view.tally,
        view.names,
        view.ratings,
        seat,
        departure,
        ranked,
        None if view.completes_match else view.options.deals,
        view.result.scores if view.result and view.shows_played_deal else None,
        session_id=view.session_id if with_people and not view.viewer.is_guest else None,
        guests_code=view.code if with_people and view.viewer.is_guest else "",
    )


def _may_play_again(view: Perspective) -> bool:
    is_free = view.viewer.table_code in (None, view.code) and not view.viewer.is_banned
    return is_free and view.options.is_usual


def _computers_level(view: Perspective) -> str:
    levels = [player.computer for player in view.players if player and player.computer]
    return levels[0] if len(levels) > 1 else ""


def _offer(view: Perspective) -> str:
    if view.stage is Stage.CLOSED and view.options.keeps_seats:
        return "tournament"
    if view.ended and view.me and view.can_rematch:
        return "rematch_asked" if view.is_ready else "rematch"
    if view.ended:
        return "stay" if view.me else "departed" if view.join_refusal else "rejoin"
    if view.stage is Stage.CLOSED:
        return "closed"
    if view.stage is Stage.RESULT and view.me:
        if view.me.away:
            return "come_back"
        return "next_clicked" if view.me.ready else "next"
    if not view.has_free_seat:
        return ""
    if view.role is Role.SEATED:
        return "host"
    if view.join_refusal is Refusal.GUEST:
        return "sign_up"
    return "cannot_join" if view.join_refusal else "join"
