"""Writing in a sheet, so that no deal is ever written twice."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

import msgspec
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine import Rules
from tournaments.models import Sheet
from tournaments.refusals import RefusedError
from tournaments.rules.sheet import ScoreSheet, SheetEntry

MOST_ENTRIES = 300
IDLE_KEPT = timedelta(days=30)
PURGED_AT_ONCE = 200
# A phone repeats only its last tap, so this is how many others may write before it asks again.
TAPS_REMEMBERED = 2 * MOST_ENTRIES
# The same entry again this soon is more likely a second tap, or a second keeper, than a new deal.
ECHO_FROM_SAME_PAGE = timedelta(seconds=3)
ECHO_FROM_OTHER_PAGE = timedelta(seconds=90)


class Act(StrEnum):
    UNDO = "undo"
    END = "end"


@dataclass(frozen=True)
class Tap:
    what: SheetEntry | Act
    # The sheet's version that the page showed.
    version: int
    # Tells one open page from another.
    page: str
    # The keeper was asked whether it is a new deal, and said yes.
    confirmed: bool = False
    # Given by the phone, which sends the tap until it has an answer. Empty with no script.
    id: str = ""
    # The number of players that the page showed, if it says.
    size: int | None = None


class EchoError(Exception):
    """The entry repeats the last one, and is written only once it is confirmed."""


class OvertakenError(Exception):
    """The sheet has changed since the phone saw it, so the keeper must choose."""


def read(sheet: Sheet, size: int) -> ScoreSheet:
    entries = msgspec.convert(sheet.entries, list[SheetEntry])
    return ScoreSheet(size, Rules(sheet.rules), sheet.maza_zole).after(*entries)


def is_over(sheet: Sheet, scored: ScoreSheet) -> bool:
    return sheet.ended_early or scored.tally.deals == sheet.deals


@transaction.atomic
def write(sheet_id: int, size: int, tap: Tap) -> Sheet:
    """Raises RefusedError, EchoError or OvertakenError."""
    sheet = Sheet.objects.select_for_update(no_key=True).get(pk=sheet_id)
    if tap.id in sheet.tap_ids:
        return sheet
    if tap.size not in (None, size):
        raise RefusedError(_("The players at this table have changed. Write the deal again."))
    scored = read(sheet, size)
    latest = _latest(scored) if sheet.changed_from else []
    if tap.version != sheet.version:
        if tap.id:
            raise OvertakenError
        if tap.what in latest[-1:] and tap.version == sheet.version - 1:
            return sheet
        raise RefusedError(
            _("The sheet has just been changed. Look at its last line, and try again.")
        )
    if tap.what is Act.UNDO:
        sheet.entries = sheet.entries if sheet.ended_early else sheet.entries[:-1]
        sheet.ended_early = False
    elif is_over(sheet, scored) and not _is_late_penalty(sheet, tap):
        raise RefusedError(_("This sheet is finished."))
    elif tap.what is Act.END:
        sheet.ended_early = True
    else:
        _check(sheet, scored, tap.what)
        if tap.what in latest and not tap.confirmed and _is_echo(sheet, tap):
            raise EchoError
        sheet.entries = [*sheet.entries, msgspec.to_builtins(tap.what)]
    sheet.version += 1
    sheet.changed_at = timezone.now()
    sheet.changed_from = tap.page if isinstance(tap.what, SheetEntry) else ""
    sheet.tap_ids = [*sheet.tap_ids, tap.id][-TAPS_REMEMBERED:] if tap.id else sheet.tap_ids
    sheet.save(
        update_fields=["entries", "ended_early", "version", "changed_at", "changed_from", "tap_ids"]
    )
    return sheet


def purge() -> None:
    """A tournament's sheets stay with it."""
    idle = Sheet.objects.filter(table=None, changed_at__lt=timezone.now() - IDLE_KEPT)
    if doomed := list(idle.values_list("pk", flat=True)[:PURGED_AT_ONCE]):
        Sheet.objects.filter(pk__in=doomed).delete()


def _check(sheet: Sheet, scored: ScoreSheet, entry: SheetEntry) -> None:
    if len(sheet.entries) >= MOST_ENTRIES:
        raise RefusedError(
            _("A sheet holds %(count)s lines. Start a new one.") % {"count": MOST_ENTRIES}
        )
    if not scored.allows(entry):
        raise RefusedError(_("The deal cannot have gone that way at this table."))


def _latest(scored: ScoreSheet) -> list[SheetEntry]:
    """The last line, and before a revoke's penalty also its deal."""
    entries = [line.entry for line in scored.lines[-2:]]
    return entries if entries and entries[-1].contract is None else entries[-1:]


def _is_late_penalty(sheet: Sheet, tap: Tap) -> bool:
    """A revoke in the last deal earns its pule after the sheet has filled."""
    return isinstance(tap.what, SheetEntry) and tap.what.contract is None and not sheet.ended_early


def _is_echo(sheet: Sheet, tap: Tap) -> bool:
    if tap.id and tap.page == sheet.changed_from:
        # Taps that waited arrive together. The phone knows when they were made, and has asked.
        return False
    within = ECHO_FROM_SAME_PAGE if tap.page == sheet.changed_from else ECHO_FROM_OTHER_PAGE
    return timezone.now() - sheet.changed_at < within
