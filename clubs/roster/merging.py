"""Two entries that are one person. A change that raises RefusedError has changed nothing."""

from collections import defaultdict

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.models import Appearance, Club, RosterEntry
from clubs.roster.entries import Roster, copy_to_events, entrants_of, strike_off
from tournaments.models import Entrant, RoundTable
from tournaments.refusals import RefusedError


@transaction.atomic
def merge(club: Club, kept_id: int, other_id: int) -> None:
    """The other's results go under the kept one's name."""
    roster = Roster.of(club.locked())
    kept = roster.require(kept_id)
    if other_id in roster.spellings(kept):
        return
    other = roster.require(other_id)
    if other.user_id or other.claims.exists():
        # Or their nick would be tied to a name that they never claimed.
        problem = _("A player has claimed %(name)s, so that entry must be the one that stays.")
        raise RefusedError(problem % {"name": other.name})
    own, others = roster.spellings(kept), roster.spellings(other)
    _settle_shared_events(own, others)
    club.roster.filter(pk=other.pk).update(merged_into=kept, hiding_asked_at=None)
    kept.name_hidden |= other.name_hidden
    kept.hiding_asked_at = kept.hiding_asked_at or other.hiding_asked_at
    kept.is_former &= other.is_former
    kept.save(update_fields=["name_hidden", "hiding_asked_at", "is_former"])
    copy_to_events(kept, [*own, *others])


@transaction.atomic
def unmerge(club: Club, pk: int) -> None:
    """It gets back its own name and results. A name that is hidden stays so in both."""
    roster = Roster.of(club.locked())
    if (entry := roster.entries.get(pk)) is None or entry.merged_into_id is None:
        return
    entry.name_hidden |= roster.kept_for(pk).name_hidden
    entry.merged_into = None
    entry.save(update_fields=["merged_into", "name_hidden"])
    copy_to_events(entry, roster.spellings(entry))


def likely_doubles(roster: Roster) -> list[tuple[RosterEntry, RosterEntry]]:
    """Names that are nearly the same, and were never both seated in one event."""
    pairs = roster.roll.doubles()
    suspects = {pk for pair in pairs for pk in pair}
    spellings = [pk for pk in roster.entries if roster.kept_for(pk).pk in suspects]
    seated = Appearance.objects.filter(entry__in=spellings, entrant__table__isnull=False)
    events = defaultdict(set)
    for pk, tournament_id in seated.values_list("entry", "entrant__tournament"):
        events[roster.kept_for(pk).pk].add(tournament_id)
    return [
        (roster.kept[one], roster.kept[other])
        for one, other in pairs
        if events[one].isdisjoint(events[other])
    ]


def _settle_shared_events(own: list[int], others: list[int]) -> None:
    """Where both are on a list, a spare one who was never seated leaves it."""
    first = {entrant.tournament_id: entrant for entrant in entrants_of(own)}
    for second in entrants_of(others).filter(tournament__in=first).select_related("tournament"):
        came = {
            table.players[seat]
            for table in RoundTable.objects.filter(tournament=second.tournament_id)
            for seat in table.present
        }
        mine = entrants_of(own).filter(tournament=second.tournament_id)
        if second.pk in came and mine.filter(pk__in=came).exists():
            problem = _("Both played in “%(name)s”, so they are two people.")
            raise RefusedError(problem % {"name": second.tournament.name})
        strike_off(mine if second.table_id else Entrant.objects.filter(pk=second.pk))
