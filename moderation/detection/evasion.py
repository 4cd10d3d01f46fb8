"""A new account in the browser of one that is banned or muted."""

from django.db import transaction
from django.db.models import Q

from accounts.models import User
from moderation.casework import actions, cases
from moderation.detection import traces
from moderation.detection.collusion.detector import Link
from moderation.models import Action, Evidence
from moderation.terms import BANS, TIMED, Clue, Offence


def pass_on_sanctions(user: User, browser: str | None) -> None:
    """For an account that is being made. If it is a relative's, they can appeal."""
    if not browser:
        return
    held = Action.objects.in_force().filter(subject__in=traces.users_of(browser), measure__in=TIMED)
    origins = Action.objects.filter(
        Q(pk__in=held.filter(origin=None)) | Q(pk__in=held.values("origin"))
    )
    # The longest comes last, as its notice replaces the others'.
    for origin in origins.exclude(subject=user).order_by("until"):
        actions.pass_on(origin, user.pk)
    user.refresh_from_db(fields=["banned_until", "muted_until"])


def judge(user: User) -> None:
    """A case, wherever the account was made. Each ban is raised once."""
    sharing = [other for other, links in traces.links(user.pk).items() if Link.BROWSER in links]
    bans = Action.objects.in_force().filter(
        subject__in=sharing, measure__in=BANS, at__lte=user.date_joined, origin=None
    )
    for ban in bans:
        with transaction.atomic():
            User.objects.lock(user.pk)
            found = Evidence.objects.filter(case__subject=user, clue=Clue.BAN_EVASION)
            if not found.filter(facts__ban=ban.pk).exists():
                case = cases.open_case(user.pk, Offence.OTHER)
                case.evidence.create(clue=Clue.BAN_EVASION, facts={"ban": ban.pk})
                cases.rank(case)
