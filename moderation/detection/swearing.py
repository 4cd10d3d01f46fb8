"""What follows when the word filter has masked a chat line."""

from django.db.models import Exists, OuterRef, Q

from games import tables
from games.models import ChatLine
from moderation import policy
from moderation.casework import actions, cases
from moderation.models import Action, Evidence
from moderation.terms import Clue, Measure, Offence

CONTEXT_LINES = 6


def judge(line: ChatLine) -> None:
    if line.typed == line.shown or line.author_id is None:
        return
    states = tables.readable([line.table] if line.table else [])
    if any(state.is_solo for state in states.values()):
        return
    case = cases.open_case(line.author_id, Offence.SWEARING)
    case.evidence.create(clue=Clue.SWEAR_WORD, at=line.at)
    cases.quote_chat(case, line.table_id, CONTEXT_LINES)
    cases.rank(case)
    recent = Evidence.objects.filter(
        case__subject=line.author_id, clue=Clue.SWEAR_WORD, at__gt=line.at - policy.SWEARING_WINDOW
    )
    if due := policy.for_swearing(recent.exclude(_cleared()).count()):
        actions.sentence(case, due)


def _cleared() -> Q:
    """A moderator dismissed the line's case, or undid a sanction that the line had led to."""
    about_it = Action.objects.filter(case=OuterRef("case"))
    dismissed = about_it.standing().filter(measure=Measure.DISMISS)
    undone = about_it.sanctions().filter(sequels__measure=Measure.UNDO, at__gte=OuterRef("at"))
    return Q(Exists(dismissed)) | Q(Exists(undone))
