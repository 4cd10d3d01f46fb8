"""Gathers what the page of a case, or of a player, shows."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, QuerySet

from accounts.models import User
from games import history
from games.access import visible_deals
from games.engine import Contract
from games.models import ChatLine, DealRecord, Participant
from games.wording import CONTRACTS
from moderation import access
from moderation.admin import telling
from moderation.detection import traces
from moderation.detection.collusion.detector import Link
from moderation.models import Action, Case, Evidence
from ratings import ledger

EVIDENCE_SHOWN = 40
DEALS_SHOWN = 12
QUOTES_SHOWN = 120
RECORD_SHOWN = 30
LINKS_SHOWN = 12


@dataclass(frozen=True)
class LinkedAccount:
    user: User
    same_browser: bool
    same_network: bool
    sessions_together: int


@dataclass(frozen=True)
class ShownDeal:
    row: DealRecord
    contract: str
    scores: list[tuple[str, int]]
    cards: dict[str, Any]
    clues: list[Evidence]


def dossier(case: Case, moderator: User) -> dict[str, Any]:
    subject = case.subject
    found = case.evidence.select_related("reporter", "accomplice").order_by("-at", "-pk")
    evidence = list(found[:EVIDENCE_SHOWN])
    quotes = case.quotes.select_related("author").order_by("-line")[:QUOTES_SHOWN]
    removed = ChatLine.objects.filter(author=subject, pk__in=[quote.line for quote in quotes])
    deals = _deals(evidence, moderator)
    accomplices = {each.accomplice_id for each in evidence if each.accomplice_id}
    others = access.visible_cases(moderator).filter(subject=subject, closed_at=None)
    return summary(subject, accomplices) | {
        "case": case,
        # A deal that looks given away is named on its own cards, and needs no line as well.
        "listed": [each for each in evidence if not (each.accomplice_id and each.deal_id)],
        "deals": deals,
        "telling": telling.decisions(evidence, moderator),
        "shown_deals": {deal.row.pk for deal in deals},
        "quotes": sorted(quotes, key=lambda quote: (quote.room, quote.line)),
        "removed": set(removed.exclude(removed_by=None).values_list("pk", flat=True)),
        "appealed": record(subject.pk).filter(appeal__case=case),
        "other_cases": others.exclude(pk=case.pk),
    }


def summary(subject: User, accomplices: set[int]) -> dict[str, Any]:
    return {
        "subject": subject,
        "rating": ledger.rating_of(subject.pk),
        "sessions": subject.participations.count(),
        "record": record(subject.pk).filter(target=None)[:RECORD_SHOWN],
        "linked": _linked(subject, accomplices),
    }


def record(user_id: int) -> QuerySet[Action]:
    entries = Action.objects.filter(subject=user_id).order_by("-pk")
    return entries.select_related("moderator", "appeal").prefetch_related("sequels__moderator")


def _deals(evidence: list[Evidence], moderator: User) -> list[ShownDeal]:
    ids = {pk for each in evidence for pk in (each.deal_id, each.facts.get("earlier_deal")) if pk}
    shown = []
    for row in visible_deals(moderator).filter(pk__in=ids).order_by("-pk")[:DEALS_SHOWN]:
        contract = str(CONTRACTS[Contract(row.contract)]) if row.contract else ""
        # A voided deal has no scores.
        scores = list(zip(history.player_names(row.session), row.scores, strict=False))
        clues = [each for each in evidence if each.deal_id == row.pk]
        shown.append(ShownDeal(row, contract, scores, history.as_dealt(row), clues))
    return shown


def _linked(subject: User, accomplices: set[int]) -> list[LinkedAccount]:
    links = {other: frozenset[Link]() for other in accomplices} | traces.links(subject.pk)
    met = Participant.objects.filter(session__participants__user=subject, user__in=links)
    together = dict(met.order_by().values_list("user").annotate(Count("pk")))
    accounts = [
        LinkedAccount(
            user,
            Link.BROWSER in links[user.pk],
            Link.NETWORK in links[user.pk],
            together.get(user.pk, 0),
        )
        for user in User.objects.filter(pk__in=links)
    ]
    accounts.sort(key=lambda linked: (linked.same_browser, linked.sessions_together), reverse=True)
    return accounts[:LINKS_SHOWN]
