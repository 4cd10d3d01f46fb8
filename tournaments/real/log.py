"""Who changed what at a desk, the newest first."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from django.utils.translation import gettext as _

from accounts.models import User
from tournaments.models import Change, Tournament

SHOWN = 100


@dataclass(frozen=True)
class LogLine:
    at: datetime
    # None for a table's own link.
    by: User | None
    round: int
    table: int
    what: str
    # Each name, with the points before and after if they changed.
    players: list[tuple[str, int | None, int | None]]


def latest(tournament: Tournament, names: Mapping[int, str]) -> list[LogLine]:
    changes = Change.objects.filter(table__tournament=tournament).select_related("table", "by")
    acts = tournament.acts.select_related("by")
    lines = [_of_result(change, names) for change in changes.order_by("-pk")[:SHOWN]]
    for act in acts.order_by("-pk")[:SHOWN]:
        players = [(names.get(pk, "?"), None, None) for pk in act.players]
        lines.append(LogLine(act.at, act.by, act.round, 0, act.get_kind_display(), [*players]))
    return sorted(lines, key=lambda line: line.at, reverse=True)[:SHOWN]


def _of_result(change: Change, names: Mapping[int, str]) -> LogLine:
    blank = [None] * len(change.players)
    seats = zip(change.players, change.before or blank, change.after or blank, strict=True)
    changed = [
        (names.get(pk, "?"), before, after) for pk, before, after in seats if before != after
    ]
    what = "" if changed else _("Zoles corrected")
    return LogLine(change.at, change.by, change.table.round, change.table.number, what, changed)
