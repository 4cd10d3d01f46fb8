"""Telling players what was decided."""

from django.db.models import F, Q
from django.urls import reverse

from moderation.models import Action, Evidence, Notice
from moderation.terms import Measure, Source, Topic
from notifications.sending import notify, withdraw
from ratings.formula import LEAST_SHOWN
from ratings.models import Annulment
from realtime import broadcast


def tell_of_sanction(action: Action) -> None:
    if action.source == Source.AUTOMATIC:
        # The ladder's new step says all that its earlier ones did.
        earlier = Notice.objects.filter(user=action.subject_id, action__source=Source.AUTOMATIC)
        earlier.filter(topic=Topic.SANCTION, action__measure=action.measure).delete()
    Notice.objects.create(user_id=action.subject_id, topic=Topic.SANCTION, action=action)
    _ring(action)
    reports = Evidence.objects.filter(
        case__subject=action.subject_id,
        case__offence=action.offence,
        case__closed_at=None,
        reporter__isnull=False,
        answered=False,
    )
    if action.case:
        reports |= action.case.evidence.filter(reporter__isnull=False, answered=False)
    Notice.objects.bulk_create(
        Notice(user_id=reporter, topic=Topic.REPORT_HELPED, action=action)
        for reporter in set(reports.values_list("reporter", flat=True))
    )
    reports.update(answered=True)


def tell_of_refund(annulment: Annulment, user_id: int, amount: int) -> None:
    """A refund may come in parts, and an unread notice gathers them."""
    decision = Q(target__annulment=annulment, measure=Measure.UNDO)
    action = Action.objects.filter(decision if annulment.undone_at else Q(annulment=annulment))
    # An accomplice whose refund is taken back reads it on their profile.
    if (amount < 0 and not annulment.undone_at) or not (found := action.first()):
        return
    topic = Topic.REFUND if amount > 0 else Topic.REFUND_UNDONE
    about = {"user_id": user_id, "topic": topic, "action": found}
    gathered = Notice.objects.filter(**about).update(amount=F("amount") + abs(amount))
    if not gathered and abs(amount) >= LEAST_SHOWN:
        Notice.objects.create(**about, amount=abs(amount))


def tell_of_undoing(undoing: Action, target: Action) -> None:
    Notice.objects.filter(action=target).delete()
    withdraw("sanction", target.pk)
    tell_of_answer(undoing)


def tell_of_answer(action: Action) -> None:
    Notice.objects.create(user_id=action.subject_id, topic=Topic.ANSWER, action=action)
    _ring(action)


def _ring(action: Action) -> None:
    """Without the reason, as a push may be read on a locked screen."""
    notify([action.subject_id], "sanction", action.pk, reverse("moderation:own_record"))
    # A table's open page then shows the notice itself.
    broadcast.refresh_user(action.subject_id)
