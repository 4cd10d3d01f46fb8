from games.engine.seats import BySeat
from games.flow.options import Options
from games.flow.state import Occupant, TableRatings
from games.rater import Rater
from ratings import ledger
from ratings.ledger import settlement, table_ratings


class LedgerRater(Rater):
    def preview(self, options: Options, seats: BySeat[Occupant | None]) -> TableRatings:
        ratings = ledger.current(table_ratings.account_ids(seats))
        return table_ratings.before_play(options, seats, ratings)

    start = staticmethod(settlement.start)
    count_deal = staticmethod(settlement.record_deal)
    settle = staticmethod(settlement.settle)
