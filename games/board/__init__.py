"""The table's page as regions. Everything here is built from a `Perspective`, never a deal."""

from games.board.coach import help_for
from games.board.company import company
from games.board.controls import controls
from games.board.felt import felt
from games.board.hand import hand, tricks_so_far
from games.board.panel import panel
from games.board.perspective import Perspective
from games.board.sidebar import sidebar
from games.board.trick import trick
from realtime.regions import Region

_PARTS = (trick, felt, hand, tricks_so_far, controls, help_for, company, panel, sidebar)


def board(view: Perspective) -> dict[str, Region]:
    regions: dict[str, Region] = {}
    for part in _PARTS:
        regions |= part(view)
    return regions
