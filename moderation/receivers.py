from typing import Any

from django.db import transaction
from django.dispatch import receiver

from games import signals
from games.flow.state import Occupant
from games.models import ChatLine, Incident
from moderation.casework import notices
from moderation.detection import lapses, swearing


@receiver(signals.incident_recorded)
def judge_incident(incident: Incident, **kwargs: Any) -> None:
    lapses.judge(incident)


@receiver(signals.chat_posted)
def judge_line(line: ChatLine, **kwargs: Any) -> None:
    swearing.judge(line)


@receiver(signals.session_ended)
def tell_of_late_refunds(session_id: int, players: tuple[Occupant, ...], **kwargs: Any) -> None:
    if all(player.is_person for player in players):
        people = {player.user_id for player in players}
        transaction.on_commit(lambda: notices.tell_of_late_refunds(session_id, people), robust=True)
