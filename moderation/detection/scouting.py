"""An account that may have learnt the daily deals through another in the same browser."""

from django.db import transaction

from moderation.casework import cases
from moderation.detection import traces
from moderation.detection.collusion.detector import Link
from moderation.terms import Clue, Offence
from training.daily.comparing import outdone
from training.models import DailyEntry


def judge(entry: DailyEntry) -> None:
    """A case and no sanction, as a family may share a browser. Both stay on the boards."""
    if entry.user_id is None:
        return
    links = traces.links(entry.user_id)
    sharing = [other for other in links if Link.BROWSER in links[other]]
    for other, lead in outdone(entry, sharing).items():
        with transaction.atomic():
            case = cases.open_case(entry.user_id, Offence.OTHER)
            facts = {"day": str(entry.day), "lead": round(lead / 10)}
            case.evidence.create(clue=Clue.SCOUTED_DEALS, accomplice_id=other, facts=facts)
            cases.rank(case)
