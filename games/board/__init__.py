"""A deal's page as regions. They are built from one viewer's view, and never from the deal.

`deal_board` draws any deal in play, and `board` a table, which has a session around its deals.
"""

from games.board.coach import Advice, Coach, help_for
from games.board.company import company
from games.board.controls import concession, controls
from games.board.deal_view import DealView
from games.board.felt import SessionFacts, felt, table_felt
from games.board.hand import choices, hand, last_trick
from games.board.panel import panel
from games.board.perspective import Perspective
from games.board.result import result
from games.board.sidebar import sidebar
from games.board.trick import trick
from realtime.regions import Region

_EVERYWHERE = (trick, hand, choices, last_trick)
_AT_A_TABLE = (table_felt, concession, controls, help_for, company, panel, sidebar)


def deal_board(view: DealView) -> dict[str, Region]:
    """For a person alone with computer players. The caller may put its own `coach` or `advice`."""
    regions: dict[str, Region] = {
        "session": SessionFacts(playing=view.turn is not None, solo=True, quick=False),
        "coach": Coach(),
        "advice": Advice(),
    }
    for part in (*_EVERYWHERE, felt, result):
        regions |= part(view)
    return regions


def board(view: Perspective) -> dict[str, Region]:
    regions: dict[str, Region] = {}
    for part in (*_EVERYWHERE, *_AT_A_TABLE):
        regions |= part(view)
    return regions
