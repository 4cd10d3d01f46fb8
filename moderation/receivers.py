from typing import Any

from django.dispatch import receiver

from games import signals
from games.models import ChatLine, Incident
from moderation.casework import notices
from moderation.detection import lapses, scouting, swearing
from ratings.models import Annulment
from ratings.signals import refund_changed
from training.models import SetEntry
from training.signals import set_finished


@receiver(signals.incident_recorded)
def judge_incident(incident: Incident, **kwargs: Any) -> None:
    lapses.judge(incident)


@receiver(signals.chat_posted)
def judge_line(line: ChatLine, **kwargs: Any) -> None:
    swearing.judge(line)


@receiver(refund_changed)
def tell_of_refund(annulment: Annulment, user_id: int, amount: int, **kwargs: Any) -> None:
    notices.tell_of_refund(annulment, user_id, amount)


@receiver(set_finished)
def judge_daily_entry(entry: SetEntry, **kwargs: Any) -> None:
    scouting.judge(entry)
