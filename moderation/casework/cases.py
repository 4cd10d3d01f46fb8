"""Opening cases and filing evidence in them. Call these inside a transaction."""

from collections.abc import Iterable, Mapping
from typing import Any

from django.db.models import Count, Q, QuerySet

from accounts.models import User
from games.models import ChatLine
from moderation import policy
from moderation.models import Case, Evidence, Quote
from moderation.terms import Clue, Offence


def open_case(subject_id: int, offence: Offence) -> Case:
    """The player's open case for this reason, new if there was none."""
    User.objects.lock(subject_id)
    defaults = {"severity": policy.GRAVITY[offence]}
    return Case.objects.get_or_create(
        defaults, subject_id=subject_id, offence=offence, closed_at=None
    )[0]


def rank(case: Case) -> None:
    """Set a case's place in the queue, once new evidence is in."""
    counts = case.evidence.aggregate(
        reporters=Count("reporter", distinct=True),
        findings=Count("pk", filter=~Q(clue=Clue.REPORT)),
    )
    case.severity = policy.severity(
        Offence(case.offence), counts["reporters"], counts["findings"], case.proposes_annulment
    )
    case.save(update_fields=["severity", "proposes_annulment"])


def restate(case: Case, clue: Clue, accomplice_id: int | None, facts: Mapping[str, Any]) -> None:
    """A detector's latest finding takes the place of its earlier ones."""
    case.evidence.filter(clue=clue, accomplice=accomplice_id).delete()
    case.evidence.create(clue=clue, accomplice_id=accomplice_id, facts=facts)


def withdraw(evidence: QuerySet[Evidence]) -> None:
    """Findings that an undone decision had caused. An open case that had no other goes too."""
    concerned = list(Case.objects.filter(pk__in=evidence.values("case")))
    evidence.delete()
    for case in concerned:
        if case.closed_at or case.evidence.exists() or case.actions.exists():
            rank(case)
        else:
            case.delete()


def quote_chat(case: Case, table_id: int | None, lines: int, until: int | None = None) -> None:
    """Copy what people last said at a table, or in the lobby, up to the line with id `until`."""
    said = ChatLine.objects.filter(table=table_id, news="").order_by("-pk")
    if until is not None:
        said = said.filter(pk__lte=until)
    quote(case, said[:lines])


def quote(case: Case, lines: Iterable[ChatLine]) -> None:
    quotes = [
        Quote(
            case=case,
            line=line.pk,
            room=line.table_id or 0,
            author_id=line.author_id,
            at=line.at,
            typed=line.typed,
            was_masked=line.typed != line.shown,
        )
        for line in lines
        if line.author_id
    ]
    Quote.objects.bulk_create(quotes, ignore_conflicts=True)


def reopen(case: Case) -> None:
    """If a newer case for the same reason is open, that one takes over the evidence."""
    newer = Case.objects.filter(
        subject=case.subject_id, offence=case.offence, closed_at=None
    ).first()
    if newer is None:
        case.closed_at = None
        case.save(update_fields=["closed_at"])
        return
    case.evidence.exclude(case=newer).update(case=newer)
    case.quotes.exclude(line__in=newer.quotes.values("line")).update(case=newer)
    newer.proposes_annulment |= case.proposes_annulment
    rank(newer)
