"""A new account in the browser of a banned one."""

from django.db import transaction

from accounts.models import User
from moderation.casework import cases
from moderation.detection import traces
from moderation.detection.collusion.detector import Link
from moderation.models import Action, Evidence
from moderation.terms import BANS, Clue, Offence


def judge(user: User) -> None:
    """A case and no sanction, as a family may share a browser. Each ban is raised once."""
    sharing = [other for other, links in traces.links(user.pk).items() if Link.BROWSER in links]
    bans = Action.objects.in_force().filter(
        subject__in=sharing, measure__in=BANS, at__lte=user.date_joined
    )
    for ban in bans:
        with transaction.atomic():
            User.objects.lock(user.pk)
            found = Evidence.objects.filter(case__subject=user, clue=Clue.BAN_EVASION)
            if not found.filter(facts__ban=ban.pk).exists():
                case = cases.open_case(user.pk, Offence.OTHER)
                case.evidence.create(clue=Clue.BAN_EVASION, facts={"ban": ban.pk})
                cases.rank(case)
