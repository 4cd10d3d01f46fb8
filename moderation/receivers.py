from collections.abc import Sequence
from typing import Any

from allauth.account.signals import user_signed_up
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from accounts.models import User
from games import signals
from games.flow.state import Departure, Occupant
from games.models import ChatLine, Incident
from moderation.casework import expulsions, notices
from moderation.detection import evasion, lapses, scouting, swearing
from moderation.middleware import browser_of
from ratings.ledger import pardons
from ratings.models import Annulment
from ratings.signals import refund_changed
from training.models import SetEntry
from training.signals import set_finished


@receiver(signals.incident_recorded)
def judge_incident(incident: Incident, **kwargs: Any) -> None:
    lapses.judge(incident)


@receiver(signals.session_ended)
def pardon_late(players: Sequence[Occupant], **kwargs: Any) -> None:
    """A ban may be undone so shortly before the end that the table has not heard of it."""
    for player in players:
        if player.user_id and player.departure is Departure.EXPELLED:
            pardons.pardon(player.user_id, expulsions.unfounded(player.user_id))


@receiver(user_signed_up)
def pass_sanctions_to_member(request: HttpRequest, user: User, **kwargs: Any) -> None:
    evasion.pass_on_sanctions(user, browser_of(request))


@receiver(user_logged_in)
def pass_sanctions_to_guest(request: HttpRequest, user: User, **kwargs: Any) -> None:
    """A guest logs in only once, when the account is made."""
    if user.is_guest:
        evasion.pass_on_sanctions(user, browser_of(request))


@receiver(signals.chat_posted)
def judge_line(line: ChatLine, **kwargs: Any) -> None:
    swearing.judge(line)


@receiver(refund_changed)
def tell_of_refund(annulment: Annulment, user_id: int, amount: int, **kwargs: Any) -> None:
    notices.tell_of_refund(annulment, user_id, amount)


@receiver(set_finished)
def judge_daily_entry(entry: SetEntry, **kwargs: Any) -> None:
    scouting.judge(entry)
