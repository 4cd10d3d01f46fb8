"""Calling friends, or the players of a past session, to a table."""

from collections.abc import Sequence
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from games import offers, tables
from games.flow.commands import KeepSeats, Refusal, RefusedError
from games.flow.options import Options, Plan
from games.flow.state import TableState
from games.models import Seat, Session, Table
from lobby import matchmaking
from lobby.company.friends import CompanyRefusedError
from lobby.models import Friendship, Inviters
from notifications.models import Notification
from notifications.sending import notify, withdraw
from realtime.viewers import Viewer, viewer_of

KIND = "invitation"
LASTS = timedelta(minutes=15)
MOST_AT_ONCE = 10
INVITINGS = Limit("invitings", count=20, seconds=3600)
INVITATIONS_TO_ONE = Limit("invitations-to-one", count=5, seconds=3600)
FRIENDLY_TABLE = Options(private=True, rated=False)
# For how long a host may stay away after sharing the link, on top of the usual absence.
SHARING = timedelta(minutes=3)


def refusal_to_invite(viewer: Viewer, own_table: TableState | None) -> Refusal | None:
    """To the viewer's own table if it has room, or else to a new one."""
    if own_table is None or viewer.is_guest or viewer.is_banned:
        return offers.refusal_to_host(viewer)
    is_host = own_table.seat_of(viewer.user_id) is not None and not own_table.options.plan.reserved
    return None if is_host and own_table.room else Refusal.ALREADY_SEATED


def invitable_friends(user: User) -> QuerySet[User]:
    friends = user.friendships.filter(accepted=True).values("friend")
    return (
        _not_at_table_of(user).filter(pk__in=friends).exclude(preferences__inviters=Inviters.NOBODY)
    )


def invitable_from(session: Session, user: User) -> QuerySet[User]:
    """The members with whom the user played it, as far as they take the user's invitations."""
    if not session.participants.filter(user=user).exists():
        return User.objects.none()
    is_friend = Exists(Friendship.objects.filter(user=user, friend=OuterRef("pk"), accepted=True))
    unwilling = Q(preferences__inviters=Inviters.NOBODY) | (
        Q(preferences__inviters=Inviters.FRIENDS) & ~is_friend
    )
    played = _not_at_table_of(user).filter(participations__session=session, is_guest=False)
    return played.exclude(unwilling).exclude(ignored_by=user)


def options_like(session: Session) -> Options:
    """A private table on the same terms, so that the same people meet."""
    return Options(
        session.options.rules,
        tables.state_of(session.table).options.pace,
        private=True,
        rated=session.results.filter(unrated="").exists(),
        seats=session.seats,
        maza_zole=session.maza_zole,
        plan=Plan(session.planned_deals),
    )


def invite(user: User, guests: Sequence[User], options: Options = FRIENDLY_TABLE) -> Table:
    """`options` are for a user who has no table yet. Raises CompanyRefusedError or RefusedError."""
    if refusal := refusal_to_invite(viewer := viewer_of(user), tables.state_at_own_table(user.pk)):
        raise RefusedError(refusal)
    if not 1 <= len(guests) <= MOST_AT_ONCE:
        raise CompanyRefusedError(
            _("Choose from 1 to %(count)d players who take your invitations.")
            % {"count": MOST_AT_ONCE}
        )
    if not allow(INVITINGS, user.pk):
        raise CompanyRefusedError(_("You have sent many invitations. Try again in an hour."))
    # Whoever ignores the user hears nothing, and their seat is kept like any other's.
    told = [
        guest.pk
        for guest in guests
        if guest.pk not in viewer.kept_apart
        and not guest.is_banned
        and allow(INVITATIONS_TO_ONE, f"{user.pk}:{guest.pk}")
    ]
    with transaction.atomic():
        table = tables.table_of(user.pk) or matchmaking.host(user, options)
        tables.act(table.pk, KeepSeats(user.pk, tuple(guest.pk for guest in guests)))
        notify(told, KIND, table.pk, table.get_absolute_url(), sender_id=user.pk, lasts=LASTS)
    return table


def keep_seat_while_sharing(user: User) -> None:
    """On a phone, sending a link means leaving the browser."""
    if (state := tables.state_at_own_table(user.pk)) and state.room:
        Seat.objects.filter(user=user).update(expected_at=timezone.now() + SHARING)


def withdraw_between(user_id: int, other_id: int) -> None:
    either_way = Q(user=user_id, sender=other_id) | Q(user=other_id, sender=user_id)
    for each in Notification.objects.filter(either_way, kind=KIND):
        withdraw(KIND, each.key, [each.user_id])


def withdraw_the_spent() -> None:
    """Those that were taken up, and those to tables that have filled or closed."""
    keys = set(Notification.objects.current().filter(kind=KIND).values_list("key", flat=True))
    for table, state in tables.readable(Table.objects.filter(pk__in=keys)).items():
        vacancy = offers.Vacancy.at(table.code, state)
        withdraw(KIND, table.pk, None if vacancy.is_closed or not vacancy.room else vacancy.sitters)


def _not_at_table_of(user: User) -> QuerySet[User]:
    beside = Seat.objects.filter(table__seats__user=user).values("user")
    return User.objects.filter(is_active=True).exclude(pk=user.pk).exclude(pk__in=beside)
