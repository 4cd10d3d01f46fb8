"""Quits, stalled deals and leaving during the bidding, as the tables record them.

This runs inside a move, so every query is bounded by the player's recent deals.
"""

from collections.abc import Collection

from django.db.models import Exists, OuterRef

from accounts.models import User
from games.flow.events import Lapse
from games.models import DealRecord, Incident, Participant
from moderation import policy
from moderation.casework import actions, cases
from moderation.models import Action, Case, Evidence, Strike
from moderation.terms import LADDER_OFFENCES, Clue, Offence, Source

# Far more than the ladder has steps.
STRIKES_READ = 100

# Being banned out of a deal counts towards annulment, but is no further step of the ladder.
_QUITS = (Lapse.QUIT, Lapse.EXPELLED)
_LAPSES = {
    Offence.QUITTING: (_QUITS, Clue.QUIT),
    Offence.STALLING: ((Lapse.MISS,), Clue.STALL),
    Offence.DODGING: ((Lapse.LEFT_BIDDING,), Clue.LEFT_BIDDING),
}


def judge(incident: Incident) -> None:
    User.objects.lock(incident.user_id)
    recent = recent_deals(incident.user_id)
    lapses = Incident.objects.filter(
        user=incident.user_id,
        deal__in=recent,
        lapse__in=_QUITS if incident.lapse in _QUITS else [incident.lapse],
        at__gt=incident.at - policy.CLEAN_SPELL,
    )
    deals = list(lapses.values_list("deal", flat=True))
    if incident.lapse in _QUITS:
        if incident.lapse == Lapse.QUIT:
            _strike(incident, Offence.QUITTING, recent)
        if len(set(deals)) >= policy.STRIKES_FOR_SANCTION:
            _propose_annulment(incident.user_id, deals)
    elif incident.lapse == Lapse.LEFT_BIDDING:
        if len(set(deals)) >= policy.LEAVINGS_FOR_CASE:
            _file(incident.user_id, Offence.DODGING, deals)
    elif policy.is_stalled(deals.count(incident.deal_id), len(set(deals) - {incident.deal_id})):
        _strike(incident, Offence.STALLING, recent)


def recent_deals(user_id: int) -> list[int]:
    """The ids of the player's last deals. Solo play and deals sat out dilute nothing."""
    others = Participant.objects.filter(session=OuterRef("session"), user__isnull=False)
    seats = Participant.objects.filter(Exists(others.exclude(user=user_id)), user=user_id)
    sessions = seats.order_by("-pk").values("session")[: policy.RECENT_DEALS]
    sat_out = Participant.objects.filter(
        session=OuterRef("session"), seat=OuterRef("sitting_out"), user=user_id
    )
    deals = DealRecord.objects.filter(~Exists(sat_out), session__in=sessions).order_by("-pk")
    return list(deals.values_list("pk", flat=True)[: policy.RECENT_DEALS])


def _strike(incident: Incident, offence: Offence, recent: list[int]) -> None:
    user_id = incident.user_id
    strike, is_new = Strike.objects.get_or_create(
        {"offence": offence}, user_id=user_id, deal_id=incident.deal_id
    )
    if not is_new:
        # A deal counts once, as the worse of the two.
        if offence is Offence.QUITTING:
            Strike.objects.filter(pk=strike.pk).update(offence=offence)
        return
    strikes = list(Strike.objects.filter(user=user_id).order_by("-at")[:STRIKES_READ])
    since = policy.streak_start([each.at for each in strikes], strike.at)
    counted = [each for each in strikes if each.at >= since and each.deal_id in recent]
    earlier = Action.objects.standing().filter(
        subject=user_id, source=Source.AUTOMATIC, offence__in=LADDER_OFFENCES, at__gte=since
    )
    if due := policy.for_strike(len(counted), earlier.count()):
        filed = {
            kind: _file(user_id, kind, [each.deal_id for each in counted if each.offence == kind])
            for kind in LADDER_OFFENCES
        }
        if case := filed[offence]:
            actions.sentence(case, due)


def _propose_annulment(user_id: int, deals: Collection[int]) -> None:
    _file(user_id, Offence.QUITTING, deals)
    case = cases.open_case(user_id, Offence.QUITTING)
    case.proposes_annulment = True
    cases.rank(case)


def _file(user_id: int, offence: Offence, deals: Collection[int]) -> Case | None:
    """Put these deals into the player's case, except those that an earlier case has had."""
    kinds, clue = _LAPSES[offence]
    filed = Evidence.objects.filter(case__subject=user_id, clue=clue, deal__in=deals)
    incidents = Incident.objects.filter(user=user_id, lapse__in=kinds, deal__in=deals)
    fresh = {each.deal_id: each for each in incidents.exclude(deal__in=filed.values("deal"))}
    if not fresh:
        return None
    case = cases.open_case(user_id, offence)
    Evidence.objects.bulk_create(
        Evidence(
            case=case,
            clue=clue,
            at=each.at,
            deal_id=each.deal_id,
            facts={"own": each.own_card_points, "other": each.other_card_points},
        )
        for each in fresh.values()
    )
    cases.rank(case)
    return case
