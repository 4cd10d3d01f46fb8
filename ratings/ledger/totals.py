"""Running totals, so that no page has to add up a player's or the site's whole history.

They are written at every deal's end, so in plain SQL.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any

from django.db import connection

from games.engine import Contract
from games.engine.rules import Margin
from games.engine.scoring import Outcome
from games.engine.seats import TableSeat
from games.engine.tally import DealResult
from ratings.models import DealRole, PeriodScore, Result, RoleRecord
from ratings.periods import Period


def count_deals(result: Result, deals: Iterable[DealResult]) -> None:
    by_role: defaultdict[DealRole, Counter[str]] = defaultdict(Counter)
    seat = TableSeat(result.seat)
    for deal in deals:
        outcome = deal.outcome
        if outcome.contract is Contract.PASSED:
            continue
        counts, won = by_role[_role(outcome, seat)], outcome.scores[seat] > 0
        counts.update({"deals": 1, "won": int(won), "points": deal.scores[seat]})
        if outcome.margin is not Margin.PLAIN:
            counts[f"{outcome.margin}_{'won' if won else 'lost'}"] += 1
    for role, counts in by_role.items():
        _add(
            RoleRecord, {"user_id": result.user_id, "solo": result.solo, "role": role.value}, counts
        )


def _role(outcome: Outcome, seat: TableSeat) -> DealRole:
    if seat in outcome.sitting_out:
        return DealRole.DEALER
    return DealRole(outcome.contract) if outcome.declarer in (None, seat) else DealRole.DEFENDER


def save_progress(results: Iterable[Result]) -> None:
    for result in results:
        values = [result.points, result.deals, result.pk]
        _execute("UPDATE ratings_result SET points = %s, deals = %s WHERE id = %s", values)


def count_session(result: Result, ended_at: datetime) -> None:
    for period in Period:
        key = {
            "user_id": result.user_id,
            "period": period.value,
            "first_day": period.first_day(ended_at),
        }
        _add(PeriodScore, key, {"points": result.points, "deals": result.deals})


def _add(
    model: type[PeriodScore | RoleRecord], key: Mapping[str, Any], counts: Mapping[str, int]
) -> None:
    zeroes = {field.attname: 0 for field in model._meta.concrete_fields if field.default == 0}
    row, table = {**zeroes, **key, **counts}, model._meta.db_table
    sums = ", ".join(f"{name} = {table}.{name} + excluded.{name}" for name in counts)
    _execute(
        f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join(['%s'] * len(row))})"
        f" ON CONFLICT ({', '.join(key)}) DO UPDATE SET {sums}",
        list(row.values()),
    )


def _execute(statement: str, values: list[Any]) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
