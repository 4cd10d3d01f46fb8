"""Runs the detector over those who have played lately, and files what it finds."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q
from django.utils import timezone

from accounts.models import User
from games.engine import Contract
from games.models import DealRecord, Participant
from moderation.casework import cases
from moderation.detection import traces, turns
from moderation.detection.collusion import detector, gifts
from moderation.detection.collusion.detector import Suspicion
from moderation.detection.sharing import examinations
from moderation.models import Case, Evidence, Examination
from moderation.terms import Clue, Offence
from ratings.models import Result

LOOKS_BACK = timedelta(days=90)
NEW_ACCOUNT = timedelta(days=30)
GIFTS_FILED = 8


def run_if_due() -> list[Suspicion]:
    return turns.run_if_due(turns.Detector.COLLUSION, run)


def run(since: datetime) -> list[Suspicion]:
    """Examine everyone who has had a rated session, or a deal of one judged, since then."""
    judged = Examination.objects.filter(judged_at__gte=since).values("deal__session")
    is_news = Q(ended_at=None) | Q(ended_at__gte=since) | Q(session__in=judged)
    rated = Result.objects.filter(is_news, unrated="")
    players = list(User.objects.filter(pk__in=rated.values("user")).order_by("pk"))
    found = [suspicion for player in players if (suspicion := _examine(player))]
    for suspicion in found:
        _file(suspicion)
    return found


def _examine(giver: User) -> Suspicion | None:
    now = timezone.now()
    # What a moderator has decided on is not held against the player again.
    judged = Case.objects.filter(subject=giver, offence=Offence.COLLUSION)
    judged = judged.filter(evidence__clue=Clue.GAVE_POINTS)
    since = judged.aggregate(last=Max("closed_at"))["last"] or now - LOOKS_BACK
    is_new = giver.date_joined > now - NEW_ACCOUNT
    deals = _rated_deals(giver.pk, since)
    return detector.suspect(giver.pk, deals, traces.links(giver.pk), is_new=is_new)


def _rated_deals(user_id: int, since: datetime) -> list[gifts.PlayedDeal]:
    results = Result.objects.filter(user=user_id, unrated="", deals__gt=0).order_by("-pk")
    sessions = list(results.values_list("session", flat=True)[: detector.HISTORY])
    seats: dict[int, tuple[int, ...]] = {}
    for session, player in Participant.objects.filter(session__in=sessions).values_list(
        "session", "user"
    ):
        seats[session] = (*seats.get(session, ()), player)
    rows = DealRecord.objects.filter(session__in=sessions, finished_at__gt=since)
    rows = rows.exclude(contract=Contract.PASSED).select_related("session").order_by("-pk")
    latest = list(rows[: detector.HISTORY])
    judged = examinations.judged([row.pk for row in latest])
    return [
        gifts.read(row.pk, seats[row.session_id], row.restore().deal, judged.get(row.pk, ()))
        for row in reversed(latest)
    ]


@transaction.atomic
def _file(found: Suspicion) -> None:
    """Both get a case, as both may deserve a sanction."""
    facts = {
        "deals": found.deals,
        "flow": found.flow,
        "gifts": len(found.gifts),
        "latest": found.latest,
        "links": sorted(found.links),
        "costs": [round(cost) for cost in found.costs or ()],
    }
    sides = [
        (found.taker, found.giver, Clue.TOOK_POINTS),
        (found.giver, found.taker, Clue.GAVE_POINTS),
    ]
    # In the order of ids, so that two processes take the locks alike.
    for subject, other, clue in sorted(sides):
        earlier = Evidence.objects.filter(case__subject=subject, accomplice=other)
        filed = set(earlier.values_list("deal", flat=True))
        fresh = [deal for deal in found.gifts if deal.id not in filed]
        # A closed case is followed by another only when there is something new.
        if earlier.exclude(case__closed_at=None).filter(facts__latest=found.latest).exists():
            continue
        case = cases.open_case(subject, Offence.COLLUSION)
        cases.restate(case, clue, other, facts)
        room = GIFTS_FILED - case.evidence.filter(accomplice=other, deal__isnull=False).count()
        for deal in fresh[::-1][: max(room, 0)]:
            gift = deal.gifts[found.giver].value
            case.evidence.create(clue=gift, deal_id=deal.id, accomplice_id=other)
        case.proposes_annulment = clue is Clue.TOOK_POINTS or case.proposes_annulment
        cases.rank(case)
