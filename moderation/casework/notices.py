"""Telling players what was decided."""

from moderation.models import Action, Evidence, Notice
from moderation.terms import Source, Topic


def tell_of_sanction(action: Action) -> None:
    if action.source == Source.AUTOMATIC:
        # The ladder's new step says all that its earlier ones did.
        earlier = Notice.objects.filter(user=action.subject_id, action__source=Source.AUTOMATIC)
        earlier.filter(topic=Topic.SANCTION, action__measure=action.measure).delete()
    Notice.objects.create(user_id=action.subject_id, topic=Topic.SANCTION, action=action)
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
    tell_of_refunds(action)


def tell_of_refunds(action: Action, only: set[int | None] | None = None) -> None:
    for user_id, amount in action.annulment.refunds() if action.annulment else ():
        if only is None or user_id in only:
            Notice.objects.update_or_create(
                {"amount": amount}, user_id=user_id, topic=Topic.REFUND, action=action
            )


def tell_of_late_refunds(session_id: int, players: set[int | None]) -> None:
    """A session that an annulment interrupted is refunded only when it ends."""
    for action in Action.objects.standing().filter(annulment__interrupted__session=session_id):
        tell_of_refunds(action, only=players)


def tell_of_undoing(undoing: Action, target: Action) -> None:
    Notice.objects.filter(action=target).delete()
    tell_of_answer(undoing)
    Notice.objects.bulk_create(
        Notice(user_id=user_id, topic=Topic.REFUND_UNDONE, action=undoing, amount=amount)
        for user_id, amount in (target.annulment.withdrawals() if target.annulment else ())
    )


def tell_of_answer(action: Action) -> None:
    Notice.objects.create(user_id=action.subject_id, topic=Topic.ANSWER, action=action)
