"""The table's page as regions. Everything here is built from a `Perspective`, never a deal."""

from games.board.coach import help_for
from games.board.company import company
from games.board.controls import controls
from games.board.felt import felt, progress
from games.board.panel import panel
from games.board.perspective import Perspective
from games.board.sidebar import sidebar
from realtime.regions import Region


def board(view: Perspective) -> dict[str, Region]:
    return moving_parts(view) | panel(view) | sidebar(view) | {"progress": progress(view)}


def moving_parts(view: Perspective) -> dict[str, Region]:
    """All that can change for one viewer between the dealing and the end of a deal."""
    return felt(view) | controls(view) | help_for(view) | company(view)
