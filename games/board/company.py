"""Who is coming to the table, and what a player can do about it."""

from msgspec import Struct

from games.board.perspective import Perspective
from games.engine.seats import TableSeat
from games.flow.state import Stage
from realtime.regions import Region


class Company(Region, Struct, frozen=True):
    """A strip above the felt."""

    template = "games/board/company.html"
    # One of the words that `_news` gives.
    news: str = ""
    code: str = ""
    newcomers: tuple[str, ...] = ()


class Computers(Region, Struct, frozen=True):
    """Those whom the viewer could send away."""

    template = "games/board/computers.html"
    seats: tuple[tuple[TableSeat, str], ...] = ()
    may_send_away: bool = False


def company(view: Perspective) -> dict[str, Region]:
    news = _news(view)
    return {
        "company": Company(news, view.code, view.newcomers) if news else Company(),
        "computers": _computers(view),
    }


def _news(view: Perspective) -> str:
    if view.is_queued:
        return "queued"
    if view.me is None:
        in_session = view.stage in (Stage.DEAL, Stage.RESULT)
        return "may_join" if in_session and view.join_refusal is None else ""
    if view.newcomers:
        return "called" if view.is_solo else "joining"
    if view.awaited and not (view.is_ready or view.is_solo or view.can_rematch):
        return "starting" if view.ended else "roll_call"
    return "open" if view.has_room and view.stage in (Stage.DEAL, Stage.RESULT) else ""


def _computers(view: Perspective) -> Computers:
    if view.me is None or view.options.keeps_seats:
        return Computers()
    return Computers(view.computers, view.may_send_computers_away)
