"""The rules of Zole, as immutable values and pure functions.

The names exported here are stable. The modules behind them are not.
"""

from games.engine.cards import DECK, card_points
from games.engine.deal import Deal, Phase
from games.engine.moves import Action, IllegalMoveError, Move
from games.engine.record.reading import RecordError, read_record
from games.engine.record.writing import RecordedDeal, write_record
from games.engine.rules import Bid, Contract, Rules
from games.engine.scoring import outcome
from games.engine.shuffle import deal_from
from games.engine.tally import score_sheet
from games.engine.view import SeatView, seat_view

__all__ = [
    "DECK",
    "Action",
    "Bid",
    "Contract",
    "Deal",
    "IllegalMoveError",
    "Move",
    "Phase",
    "RecordError",
    "RecordedDeal",
    "Rules",
    "SeatView",
    "card_points",
    "deal_from",
    "outcome",
    "read_record",
    "score_sheet",
    "seat_view",
    "write_record",
]
