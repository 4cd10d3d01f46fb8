"""Every decision, whoever makes it: it is logged, enforced and told in one transaction.

Only an annulment's refunds follow afterwards, in short steps.
"""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import FOREVER, NICK_TAKEN, User
from moderation import access
from moderation.casework import cases, enforcement, expulsions, notices, removal, renaming
from moderation.clubs import enforcing
from moderation.detection import traces
from moderation.detection.collusion.detector import Link
from moderation.models import Action, Case, Evidence, Notice, Strike
from moderation.policy import Sentence
from moderation.terms import (
    ANNULMENTS,
    BANS,
    LADDER_OFFENCES,
    OF_CLUBS,
    SANCTIONS,
    TIMED,
    UNDOABLE,
    Clue,
    Measure,
    Offence,
    Source,
    Topic,
)
from ratings.ledger import annulment
from ratings.ledger import preview as previews


class ModerationRefusedError(Exception):
    """Its message is for the person who tried."""


@dataclass(frozen=True)
class Decision:
    subject_id: int
    measure: Measure
    offence: Offence
    reason: str = ""
    # Of a mute or a ban. None is for good.
    length: timedelta | None = None
    case: Case | None = None
    # Besides those that the site knows of.
    accomplices: frozenset[int] = frozenset()
    # The ids of chat lines to remove.
    lines: frozenset[int] = frozenset()
    # The player's last log entry that the decider knew of, so that nothing is decided twice.
    seen: int | None = None
    # A member's. A guest gets a number.
    new_nick: str = ""

    @property
    def refunds(self) -> bool:
        return self.offence is Offence.COLLUSION


@dataclass(frozen=True)
class Actor:
    source: Source
    moderator: User | None = None


AUTOMATIC = Actor(Source.AUTOMATIC)
OPERATOR = Actor(Source.OPERATOR)


def as_moderator(user: User) -> Actor:
    return Actor(Source.MODERATOR, user)


def accomplices(decision: Decision) -> set[int]:
    """Those who get no refund: the decider or the detector named them, or they share a browser."""
    subject_id = decision.subject_id
    named = Evidence.objects.filter(case__subject=subject_id, accomplice__isnull=False)
    cleared = Action.objects.standing().filter(subject=subject_id, measure=Measure.DISMISS)
    named = named.exclude(case__in=cleared.filter(case__isnull=False).values("case"))
    sharing = {other for other, links in traces.links(subject_id).items() if Link.BROWSER in links}
    return sharing.union(decision.accomplices, named.values_list("accomplice", flat=True))


def preview(decision: Decision) -> annulment.Effect:
    """What an annulment would do to the ratings."""
    exclude = accomplices(decision)
    return annulment.preview(decision.subject_id, refund=decision.refunds, exclude=exclude)


def preview_undo(target: Action) -> annulment.Effect:
    """What undoing a decision would do to the ratings."""
    pardoned = expulsions.unfounded(target.subject_id, undone=target.pk)
    return previews.preview_undo(target.subject_id, target.annulment, pardoned)


def last_entry(user_id: int) -> int:
    return Action.objects.filter(subject=user_id).aggregate(last=Max("pk"))["last"] or 0


def decide(decision: Decision, actor: Actor) -> Action:
    """Raises PermissionDenied or ModerationRefusedError, and then nothing has changed."""
    action = _decide(decision, actor)
    if action.annulment:
        annulment.carry_out(action.annulment)
    return action


@transaction.atomic
def _decide(decision: Decision, actor: Actor) -> Action:
    subject_id, measure, case = decision.subject_id, decision.measure, decision.case
    _authorize(actor, subject_id, case, decision.reason)
    if decision.seen is not None and decision.seen != last_entry(subject_id):
        raise ModerationRefusedError(
            _("This player's record changed meanwhile. Look at it, then decide again.")
        )
    if measure in ANNULMENTS and actor is AUTOMATIC:
        raise ValueError("an annulment is always a person's decision")
    if measure in ANNULMENTS and User.objects.filter(pk=subject_id, is_guest=True).exists():
        raise ModerationRefusedError(_("A guest has no rating to annul."))
    action = Action(
        subject_id=subject_id,
        measure=measure,
        offence=decision.offence,
        reason=decision.reason,
        source=actor.source,
        moderator=actor.moderator,
        case=case,
    )
    if measure in TIMED:
        action.until = action.at + decision.length if decision.length else FOREVER
    if measure in ANNULMENTS:
        exclude = accomplices(decision)
        action.annulment = annulment.begin(subject_id, refund=decision.refunds, exclude=exclude)
    # An automatic sanction leaves the case for a person to look at.
    if case and actor is not AUTOMATIC:
        closed = Case.objects.filter(pk=case.pk, closed_at=None).update(closed_at=action.at)
        if measure is Measure.DISMISS and not closed:
            raise ModerationRefusedError(_("This case is already closed."))
    lines = removal.due_to_go(action, decision.lines)
    if (removes := measure in SANCTIONS and lines.exists()) and case is None:
        # The lines need a case to be kept in.
        action.case = Case.objects.create(
            subject_id=subject_id, offence=decision.offence, closed_at=action.at
        )
    action.save(force_insert=True)
    if removes:
        removal.remove(lines, action)
    if measure is Measure.RENAME and not renaming.replace(action, decision.new_nick):
        raise ModerationRefusedError(NICK_TAKEN)
    if measure in SANCTIONS:
        enforcement.enforce(action)
        notices.tell_of_sanction(action)
    return action


def sentence(case: Case, due: Sentence) -> Action:
    decision = Decision(case.subject_id, due.measure, Offence(case.offence), "", due.length, case)
    return decide(decision, AUTOMATIC)


@transaction.atomic
def pass_on(origin: Action, heir_id: int) -> None:
    """Have a running mute or ban hold for a new account too, until the same time."""
    for user_id in sorted((origin.subject_id, heir_id)):
        User.objects.lock(user_id)
    if Action.objects.in_force().filter(pk=origin.pk).exclude(heirs__subject=heir_id).exists():
        action = Action.objects.create(
            subject_id=heir_id,
            measure=Measure.BAN if origin.measure in BANS else Measure.MUTE,
            offence=Offence.INHERITED,
            until=origin.until,
            source=Source.AUTOMATIC,
            origin=origin,
        )
        enforcement.enforce(action)
        notices.tell_of_sanction(action)


def undo(target: Action, reason: str, actor: Actor) -> Action:
    """Raises PermissionDenied or ModerationRefusedError."""
    action = _undo(target, reason, actor)
    if target.annulment:
        annulment.carry_out(target.annulment)
    return action


@transaction.atomic
def _undo(target: Action, reason: str, actor: Actor) -> Action:
    _authorize(actor, target.subject_id, target.case, reason)
    if target.measure not in UNDOABLE or not Action.objects.standing().filter(pk=target.pk):
        raise ModerationRefusedError(_("This decision is already undone, or cannot be."))
    action = _sequel(target, Measure.UNDO, reason, actor)
    if target.measure in OF_CLUBS:
        enforcing.enforce(action)
        return action
    if target.measure == Measure.DISMISS and target.case:
        cases.reopen(target.case)
        return action
    # The reason was written for the player, and is no business of the others.
    for heir in target.heirs.order_by("subject"):
        User.objects.lock(heir.subject_id)
        if not heir.is_undone:
            _undo(heir, "", AUTOMATIC)
    if target.measure in BANS:
        cases.withdraw(Evidence.objects.filter(clue=Clue.BAN_EVASION, facts__ban=target.pk))
        expulsions.forgive(target.subject_id)
    if target.annulment:
        annulment.begin_undo(target.annulment)
    removal.put_back(target)
    if target.measure == Measure.RENAME and not renaming.put_back(target):
        raise ModerationRefusedError(NICK_TAKEN)
    if target.source == Source.AUTOMATIC and target.offence in LADDER_OFFENCES:
        # The deal that brought it is forgiven too.
        strikes = Strike.objects.filter(user=target.subject_id, at__lte=target.at)
        strikes.filter(pk__in=strikes.order_by("-at", "-pk").values("pk")[:1]).delete()
    enforcement.enforce(target)
    notices.tell_of_undoing(action, target)
    return action


@transaction.atomic
def uphold(target: Action, reason: str, actor: Actor) -> Action:
    """Reject an appeal. Raises PermissionDenied or ModerationRefusedError."""
    _authorize(actor, target.subject_id, target.case, reason)
    if not Action.objects.appealed().filter(pk=target.pk).exists():
        raise ModerationRefusedError(_("No appeal against this decision awaits an answer."))
    action = _sequel(target, Measure.UPHOLD, reason, actor)
    notices.tell_of_answer(action)
    return action


@transaction.atomic
def unban(subject_id: int, reason: str, actor: Actor) -> None:
    """End a player's bans early. Unlike undoing, it leaves an annulment and the ladder alone."""
    _authorize(actor, subject_id, None, reason)
    for ban in Action.objects.in_force().filter(subject=subject_id, measure__in=BANS):
        _lift(ban, reason, actor)


def _lift(ban: Action, reason: str, actor: Actor) -> None:
    lifting = _sequel(ban, Measure.LIFT, reason, actor)
    Notice.objects.filter(action=ban, topic=Topic.SANCTION).delete()
    notices.tell_of_answer(lifting)
    enforcement.enforce(ban)
    for heir in ban.heirs.order_by("subject"):
        User.objects.lock(heir.subject_id)
        if heir.is_in_force:
            _lift(heir, "", AUTOMATIC)


def _authorize(actor: Actor, subject_id: int, case: Case | None, reason: str) -> None:
    if actor.moderator:
        access.check_may_act(actor.moderator, subject_id, case)
    if actor is not AUTOMATIC and not reason.strip():
        raise ModerationRefusedError(_("Give a reason."))
    User.objects.lock(subject_id)


def _sequel(target: Action, measure: Measure, reason: str, actor: Actor) -> Action:
    action = Action.objects.create(
        subject_id=target.subject_id,
        measure=measure,
        offence=target.offence,
        reason=reason,
        source=actor.source,
        moderator=actor.moderator,
        case=target.case,
        target=target,
    )
    unanswered = Action.objects.appealed().filter(subject=target.subject_id)
    answered = Case.objects.filter(appeals=target.pk, closed_at=None)
    answered.exclude(pk__in=unanswered.values("appeal__case")).update(closed_at=timezone.now())
    return action
