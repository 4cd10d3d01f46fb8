"""Joining, leaving and roles. Each raises RefusedError, and then nothing has changed."""

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from clubs.events import evenings
from clubs.models import Club, Membership
from notifications.sending import notify, withdraw
from tournaments.models import Tournament
from tournaments.online import entries
from tournaments.refusals import RefusedError

Role = Membership.Role

JOININGS = Limit("club-joinings", count=10, seconds=3600)
MOST_ORGANISERS = 20
# What an organiser may do. Only the owner appoints, and dismisses, organisers.
ORGANISERS_MOVES = {
    (Role.ASKING, Role.MEMBER),
    (Role.ASKING, Role.REMOVED),
    (Role.MEMBER, Role.REMOVED),
    (Role.REMOVED, None),
}
OWNERS_MOVES = ORGANISERS_MOVES | {
    (Role.MEMBER, Role.ORGANISER),
    (Role.ORGANISER, Role.MEMBER),
    (Role.ORGANISER, Role.OWNER),
}


def is_invitation(club: Club, key: str) -> bool:
    return constant_time_compare(key, club.invitation_key)


@transaction.atomic
def join(club: Club, user: User, key: str = "") -> None:
    """Or ask to. The invitation's `key` lets them in whatever the club has chosen."""
    club = club.locked()
    role = _role(club, user.pk)
    is_let_in = club.joining == Club.Joining.FREE or is_invitation(club, key)
    if role in Membership.MEMBERS or (role == Role.ASKING and not is_let_in):
        return
    if user.is_guest:
        raise RefusedError(_("Sign up first: a guest cannot do that."))
    if user.is_banned:
        raise RefusedError(_("You are banned from play for now."))
    if role == Role.REMOVED or not club.is_visible or not club.memberships.organisers().exists():
        raise RefusedError(_("You cannot join this club."))
    if not is_let_in and club.joining == Club.Joining.LINK:
        raise RefusedError(_("This club takes members only by invitation. Ask its organisers."))
    if not allow(JOININGS, user.pk):
        raise RefusedError(_("Too many messages at once. Wait a moment."))
    _give(club, user.pk, Role.MEMBER if is_let_in else Role.ASKING)
    if not is_let_in:
        tell_organisers(club, "club_request", _key(club, user.pk), "clubs:members", user.pk)


@transaction.atomic
def leave(club: Club, user: User) -> None:
    """Also to take back a request."""
    role = _role(club.locked(), user.pk)
    if role == Role.OWNER:
        raise RefusedError(_("Hand the club over to another organiser before you leave it."))
    if role != Role.REMOVED:
        _give(club, user.pk, None)


@transaction.atomic
def set_role(club: Club, user_id: int, role: Role | None, by: User) -> None:
    """None forgets a removal, so that they can join again."""
    club = club.locked()
    before, own = _role(club, user_id), _role(club, by.pk)
    if before == role:
        return
    moves = {Role.OWNER: OWNERS_MOVES, Role.ORGANISER: ORGANISERS_MOVES}.get(own or Role.MEMBER, ())
    if (before, role) not in moves:
        raise RefusedError(_("That cannot be done right now."))
    if role in Membership.ORGANISERS:
        _check_appointment(club, User.objects.get(pk=user_id), role, by)
    if role == Role.OWNER:
        _give(club, by.pk, Role.ORGANISER)
    _give(club, user_id, role)
    if role in Membership.ORGANISERS or (before, role) == (Role.ASKING, Role.MEMBER):
        _tell_of_role(club, user_id, role)


def heir(club: Club) -> Membership | None:
    """The organiser who joined first, or else the member who did. The banned come last."""
    others = club.memberships.members().exclude(role=Role.OWNER).select_related("user")
    return min(
        others.order_by("since", "pk"),
        key=lambda one: (one.user.is_banned, one.role != Role.ORGANISER),
        default=None,
    )


@transaction.atomic
def pass_on(club: Club, owner: User) -> None:
    """When the owner's account is deleted. With nobody to take it, the club stays to be read."""
    club = club.locked()
    if _role(club, owner.pk) != Role.OWNER:
        return
    if (successor := heir(club)) is None:
        evenings.stop(club)
        return
    _give(club, owner.pk, None)
    _give(club, successor.user_id, Role.OWNER)
    _tell_of_role(club, successor.user_id, Role.OWNER)


@transaction.atomic
def appoint_owner(club: Club, user: User) -> None:
    """The operator's doing. An owner who still has an account stays as an organiser."""
    club, user = club.locked(), User.objects.get(pk=user.pk)
    if user.is_guest or user.is_banned or not user.is_active:
        raise RefusedError(_("%(nick)s cannot be an organiser here.") % {"nick": user.username})
    former = club.memberships.get(role=Role.OWNER).user
    _give(club, former.pk, Role.ORGANISER if former.is_active else None)
    _give(club, user.pk, Role.OWNER)
    _tell_of_role(club, user.pk, Role.OWNER)


def tell_organisers(
    club: Club, kind: str, key: str | int, route: str, sender_id: int | None = None
) -> None:
    organisers = list(club.memberships.organisers().values_list("user", flat=True))
    url = reverse(route, args=[club.code])
    notify(organisers, kind, key, url, sender_id=sender_id, club=club.name)


def _check_appointment(club: Club, user: User, role: Role | None, by: User) -> None:
    if user.is_banned or not user.is_active or user.ignored.filter(pk=by.pk).exists():
        raise RefusedError(_("%(nick)s cannot be an organiser here.") % {"nick": user.username})
    if role == Role.ORGANISER and club.memberships.organisers().count() >= MOST_ORGANISERS:
        raise RefusedError(_("A club has twenty organisers at most."))


def _role(club: Club, user_id: int) -> Role | None:
    role = club.memberships.filter(user=user_id).values_list("role", flat=True).first()
    return Role(role) if role else None


def _give(club: Club, user_id: int, role: Role | None) -> None:
    own = club.memberships.filter(user=user_id)
    if role is None:
        own.delete()
    elif not own.update(role=role):
        club.memberships.create(user_id=user_id, role=role)
    for kind in ("club_request", "club_role"):
        withdraw(kind, _key(club, user_id))
    if role not in Membership.MEMBERS:
        entered = Tournament.objects.filter(event__club=club, entrants__user=user_id)
        for tournament in entered.filter(members_only=True, stage=Tournament.Stage.PLANNED):
            entries.withdraw(tournament, user_id)


def _tell_of_role(club: Club, user_id: int, role: Role | None) -> None:
    url = club.get_absolute_url()
    notify([user_id], "club_role", _key(club, user_id), url, club=club.name, role=role)


def _key(club: Club, user_id: int) -> str:
    return f"{club.pk}.{user_id}"
