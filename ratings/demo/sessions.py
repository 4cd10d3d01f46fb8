"""Plays a session away from any live table, and stores it as a table would have."""

import random
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from games.bots.arena import play_out
from games.engine import RecordedDeal, Rules, deal_from, score_sheet
from games.engine.record.writing import write_deal
from games.engine.seats import HANDS, TableSeat
from games.engine.shuffle import SEED_BYTES, Shuffle, new_seed
from games.flow.options import Options
from games.flow.state import Departure, Occupant, Stage, TableState
from games.models import DealRecord, Participant, Session, Table
from games.tables import sql
from ratings.demo.cast import Player
from ratings.ledger import settlement, totals

# Real codes have neither an O nor a 0.
TABLE_CODE = "DEMO00"
RULES = {Rules.PM: 5, Rules.GM: 3, Rules.P: 1, Rules.G: 1}
DEALS = range(4, 17)
DEAL_TAKES = timedelta(minutes=2)
HISTORY = timedelta(weeks=8)


def create_table() -> Table:
    columns = sql.columns_of(replace(TableState.empty(Options(), new_seed()), stage=Stage.CLOSED))
    return Table.objects.create(code=TABLE_CODE, private=False, **columns._asdict())


def endings(number: int, now: datetime, rng: random.Random) -> list[datetime]:
    """Oldest first, and closer together lately, as on a site that is growing."""
    return sorted(now - HISTORY * rng.random() ** 2 for _ in range(number))


def play_session(
    table: Table, players: Sequence[Player], ended_at: datetime, rng: random.Random
) -> None:
    [rules] = rng.choices(list(RULES), list(RULES.values()))
    deals = [_play_deal(rules, number, players, rng) for number in range(rng.choice(DEALS))]
    lines, tally = score_sheet(recorded.deal for recorded in deals)
    started_at = ended_at - len(deals) * DEAL_TAKES
    session = Session.objects.create(
        table=table,
        rules=rules,
        private=False,
        started_at=started_at,
        ended_at=ended_at,
        played_deals=tally.played,
    )
    leaver = rng.randrange(len(players))
    Participant.objects.bulk_create(
        Participant(
            session=session,
            seat=seat,
            user=player.user,
            points=tally.final_totals[TableSeat(seat)],
            departure=Departure.LAST_DEAL if seat == leaver else "",
        )
        for seat, player in enumerate(players)
    )
    DealRecord.objects.bulk_create(
        DealRecord(
            session=session,
            number=line.number,
            record=write_deal(recorded),
            dealt_at=started_at + (line.number - 1) * DEAL_TAKES,
            finished_at=started_at + line.number * DEAL_TAKES,
            contract=line.outcome.contract,
            declarer=line.outcome.declarer,
            won=line.outcome.won,
            margin=line.outcome.margin,
            scores=line.scores,
        )
        for recorded, line in zip(deals, lines, strict=True)
    )
    occupants = [Occupant(player.user.username, player.user.pk) for player in players]
    settlement.start(session.pk, Options(rules), occupants)
    for result in session.results.all():
        totals.count_deals(result, lines)
    settlement.settle(session.pk)


def _play_deal(
    rules: Rules, number: int, players: Sequence[Player], rng: random.Random
) -> RecordedDeal:
    shuffle = Shuffle(rng.randbytes(SEED_BYTES).hex())
    deal = deal_from(shuffle.deck(), rules, number % len(HANDS))
    return RecordedDeal(play_out(deal, players, rng), shuffle)
