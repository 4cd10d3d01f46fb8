"""A ban takes a player from the table as a quitter. Once it is undone, they never quit."""

from contextlib import suppress
from functools import partial

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from games import tables
from games.flow.commands import Pardon, RefusedError
from games.flow.events import Lapse
from games.flow.state import Departure
from games.models import Incident, Session
from moderation import policy
from moderation.casework import cases
from moderation.models import Action, Case, Evidence
from moderation.terms import BANS, Clue, Measure
from ratings.ledger import pardons


def unfounded(user_id: int, undone: int = 0) -> list[int]:
    """The ids of the player's sessions that bans cut short, none of which still stands.

    For a preview, the decision with the id `undone` is taken to be undone already.
    """
    lifted = Action.objects.filter(
        target=OuterRef("pk"), measure=Measure.LIFT, at__lte=OuterRef(OuterRef("started_at"))
    )
    bans = Action.objects.filter(
        ~Exists(lifted),
        subject=user_id,
        measure__in=BANS,
        at__lte=Coalesce(OuterRef("ended_at"), timezone.now()),
        until__gt=OuterRef("started_at"),
    )
    expulsions = Incident.objects.filter(user=user_id, lapse=Lapse.EXPELLED)
    sessions = Session.objects.filter(
        Q(participants__departure=Departure.EXPELLED)
        | Q(ended_at=None)
        | Q(pk__in=expulsions.values("deal__session")),
        Exists(bans),
        ~Exists(bans.standing().exclude(pk=undone)),
        participants__user=user_id,
    )
    return list(sessions.values_list("pk", flat=True))


def forgive(user_id: int) -> None:
    """In the transaction that undoes a ban."""
    if not (sessions := unfounded(user_id)):
        return
    own = Incident.objects.filter(user=user_id, deal__session__in=sessions)
    expulsions = own.filter(lapse=Lapse.EXPELLED)
    filed = Evidence.objects.filter(
        case__subject=user_id, clue=Clue.QUIT, deal__in=expulsions.values("deal")
    )
    _withdraw(filed.exclude(deal__in=own.filter(lapse=Lapse.QUIT).values("deal")), user_id)
    expulsions.delete()
    pardons.pardon(user_id, sessions)
    running = Session.objects.filter(pk__in=sessions, ended_at=None)
    for table_id in running.values_list("table", flat=True):
        transaction.on_commit(partial(_tell_table, table_id, user_id), robust=True)


def _withdraw(forgiven: QuerySet[Evidence], user_id: int) -> None:
    """With them goes a proposal to annul that too few quits are left to bear."""
    if not (concerned := set(forgiven.values_list("case", flat=True))):
        return
    cases.withdraw(forgiven)
    quits = Evidence.objects.filter(case__subject=user_id, clue=Clue.QUIT)
    for case in Case.objects.filter(pk__in=concerned, closed_at=None, proposes_annulment=True):
        recent = quits.filter(at__gt=case.opened_at - policy.CLEAN_SPELL)
        if recent.count() < policy.STRIKES_FOR_SANCTION:
            case.proposes_annulment = False
            cases.rank(case)
            if not case.actions.exists():
                # The other quits were filed only for the proposal.
                cases.withdraw(case.evidence.filter(clue=Clue.QUIT))


def _tell_table(table_id: int, user_id: int) -> None:
    # It may have closed meanwhile.
    with suppress(RefusedError):
        tables.act(table_id, Pardon(user_id))
