"""An account that may have learnt the daily deals through another in the same browser."""

from django.db import transaction

from moderation.casework import cases
from moderation.detection import traces
from moderation.detection.collusion.detector import Link
from moderation.terms import Clue, Offence
from training.daily.comparing import outdone
from training.models import Day, SetEntry


def judge(entry: SetEntry) -> None:
    """A case and no sanction, as a family may share a browser. Both stay on the boards."""
    day = Day.objects.filter(pk=entry.deal_set_id).first()
    if day is None or entry.user_id is None:
        return
    links = traces.links(entry.user_id)
    sharing = [other for other in links if Link.BROWSER in links[other]]
    for other, lead in outdone(entry, sharing).items():
        with transaction.atomic():
            case = cases.open_case(entry.user_id, Offence.OTHER)
            facts = {"day": str(day), "lead": round(lead / 10)}
            case.evidence.create(clue=Clue.SCOUTED_DEALS, accomplice_id=other, facts=facts)
            cases.rank(case)
