"""What tables ask of the ratings. The TABLE_RATER setting names the class that answers."""

from abc import ABC, abstractmethod

from django.conf import settings
from django.utils.module_loading import import_string

from games.engine.seats import BySeat
from games.engine.tally import DealResult, Tally
from games.flow.options import Options
from games.flow.state import Occupant, TableRatings


class Rater(ABC):
    """Each call comes inside the table's transaction, and returns what the table then shows.

    None leaves that as it is.
    """

    @abstractmethod
    def preview(self, options: Options, seats: BySeat[Occupant | None]) -> TableRatings:
        """Between sessions, whenever someone comes or goes."""

    @abstractmethod
    def start(self, session_id: int, options: Options, players: BySeat[Occupant]) -> TableRatings:
        """Fix the ratings, and whether the session is rated."""

    @abstractmethod
    def count_deal(
        self, session_id: int, players: BySeat[Occupant], result: DealResult, tally: Tally
    ) -> TableRatings | None:
        """Say what settling after this deal would give."""

    @abstractmethod
    def settle(self, session_id: int) -> TableRatings | None:
        """The session's rows already hold its end, its points and its departures."""


def rater() -> Rater:
    chosen: type[Rater] = import_string(settings.TABLE_RATER)
    return chosen()
