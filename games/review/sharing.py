"""The link by which a deal is shared, and whom it will open for."""

from typing import NamedTuple

from django.urls import reverse

from games.access import deal_key, opens_deal
from games.models import DealRecord


class Sharing(NamedTuple):
    link: str
    opens_for_anyone: bool


def sharing_of(row: DealRecord, *, took_part: bool, key: str) -> Sharing:
    """A private deal's cards are the viewer's to show only if no other person has held them."""
    link = reverse("games:review", args=[row.pk])
    if not row.session.private:
        return Sharing(link, opens_for_anyone=True)
    if opens_deal(key, row.pk) or (took_part and _is_one_persons(row)):
        return Sharing(f"{link}?key={deal_key(row.pk)}", opens_for_anyone=True)
    return Sharing(link, opens_for_anyone=False)


def _is_one_persons(row: DealRecord) -> bool:
    # A deal with no shuffle is played again, perhaps from a private table of several people.
    people = row.session.participants.filter(user__isnull=False)
    return bool(row.restore().shuffle) and people.count() == 1
