"""Has the deals of those who meet often judged, and files what they show."""

from collections import Counter, defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db import transaction
from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import DealRecord, Participant, Session
from moderation.casework import cases
from moderation.detection import turns
from moderation.detection.sharing import detector, examinations
from moderation.detection.sharing.detector import Finding, JudgedDeal
from moderation.models import Evidence, Examination
from moderation.terms import Clue, Offence
from ratings.models import Result
from tournaments.models import RoundTable

# Two players meet often after so many deals with a declarer, among one's last so many.
FEWEST_DEALS = 20
HISTORY = 1000
# Before a case, so many of each player's deals in other company are judged, to compare with.
DEALS_APART = 60


class Played(NamedTuple):
    id: int
    # By hand. A computer player is a negative number.
    holders: tuple[int, ...]
    declarer: int


def run_if_due() -> list[Finding]:
    return turns.run_if_due(turns.Detector.SHARING, run)


def run(since: datetime) -> list[Finding]:
    """Look at whoever has played, or had a deal judged, since then. It judges nothing itself."""
    dealt = _watched().filter(Q(ended_at=None) | Q(ended_at__gte=since))
    judged = Examination.objects.filter(judged_at__gte=since)
    seats = Participant.objects.filter(
        Q(session__in=dealt) | Q(session__in=judged.values("deal__session")), user__is_active=True
    )
    players = sorted(set(seats.values_list("user", flat=True)))
    found = {(each.players, each.informers): each for pk in players for each in _examine(pk)}
    for finding in found.values():
        _file(finding)
    return list(found.values())


def _watched() -> QuerySet[Session]:
    rated = Result.objects.filter(session=OuterRef("pk"), unrated="")
    in_tournament = RoundTable.objects.filter(game=OuterRef("table"))
    return Session.objects.filter(Exists(rated) | Exists(in_tournament))


def _examine(player: int) -> list[Finding]:
    own = _history(player)
    met = Counter(other for deal in own for other in deal.holders if other >= 0)
    often = {other for other, count in met.items() if count >= FEWEST_DEALS} - {player}
    if not often:
        return []
    examinations.ask_for(deal.id for deal in own if often.intersection(deal.holders))
    deals = _judged(own)
    as_declarer = Q(clue=Clue.KNEW_DEFENDER, case__subject=player)
    as_declarer |= Q(clue=Clue.SHOWED_HAND, accomplice=player)
    found = [detector.declarer(deals, player, often, _decided(as_declarer))]
    for other in sorted(often):
        # The partner's other deals are read only if there is something to explain.
        if detector.defenders(deals, player, other):
            both = _judged({*own, *_history(other)})
            pair = (player, other)
            after = _decided(Q(clue=Clue.KNEW_PARTNER, case__subject__in=pair, accomplice__in=pair))
            found.append(detector.defenders(both, player, other, after))
    return [finding for finding in found if finding and _has_been_compared(finding)]


def _history(player: int) -> list[Played]:
    """The deals with a declarer in which the player held cards, newest first."""
    oldest = timezone.now() - examinations.KEPT
    sessions = _watched().filter(participants__user=player).order_by("-pk")[:HISTORY]
    session_ids = list(sessions.values_list("pk", flat=True))
    seats: dict[int, dict[int, int]] = defaultdict(dict)
    players = Participant.objects.filter(session__in=session_ids)
    for session, seat, user in players.values_list("session", "seat", "user"):
        seats[session][seat] = user or -1 - seat
    rows = DealRecord.objects.filter(session__in=session_ids, finished_at__gt=oldest)
    found = []
    for pk, session, declarer, dealer in rows.order_by("-pk").values_list(
        "pk", "session", "declarer", "sitting_out"
    )[:HISTORY]:
        holders = tuple(user for seat, user in seats[session].items() if seat != dealer)
        if declarer is not None and player in holders:
            found.append(Played(pk, holders, seats[session][declarer]))
    return found


def _judged(played: Collection[Played]) -> list[JudgedDeal]:
    choices = examinations.judged([deal.id for deal in played])
    return [
        detector.read(deal.id, deal.holders, deal.declarer, choices[deal.id])
        for deal in sorted(played)
        if deal.id in choices
    ]


def _has_been_compared(finding: Finding) -> bool:
    """If not, the deals that it takes are asked for, and a later turn looks again."""
    wanted = set()
    for player in finding.players:
        company = {*finding.players, *finding.informers} - {player}
        apart = [deal.id for deal in _history(player) if not company.issubset(deal.holders)]
        wanted.update(apart[:DEALS_APART])
    examinations.ask_for(wanted)
    return len(examinations.judged(wanted)) == len(wanted)


def _decided(about: Q) -> int:
    """The last deal that a moderator has decided on. None up to it is held against anyone again."""
    closed = Evidence.objects.filter(about).exclude(case__closed_at=None)
    return max((facts["seen"] for facts in closed.values_list("facts", flat=True)), default=0)


@transaction.atomic
def _file(finding: Finding) -> None:
    """A case for each whom the play names, and never a sanction."""
    first, *others = (*finding.players, *finding.informers)
    sides: list[tuple[int, int | None, Clue]]
    if not finding.informers:
        sides = [(first, others[0], Clue.KNEW_PARTNER), (others[0], first, Clue.KNEW_PARTNER)]
    elif len(others) == 1:
        sides = [(first, others[0], Clue.KNEW_DEFENDER), (others[0], first, Clue.SHOWED_HAND)]
    else:
        sides = [(first, None, Clue.KNEW_DEFENDER)]
    played = DealRecord.objects.filter(session__participants__user=first)
    facts = {
        "deals": len(finding.deals),
        "odds": finding.odds,
        "lead": round(finding.lead),
        "telling": finding.telling,
        "seen": played.aggregate(last=Max("pk"))["last"],
    }
    # In the order of ids, so that two processes take the locks alike.
    for subject, other, clue in sorted(sides, key=lambda side: side[0]):
        case = cases.open_case(subject, Offence.COLLUSION)
        if clue is Clue.KNEW_DEFENDER:
            # Who told may have become clear, or unclear.
            case.evidence.filter(clue=clue).delete()
        cases.restate(case, clue, other, facts)
        cases.rank(case)
