"""Who may see what: a table, its chat, and the cards of past deals."""

from enum import Enum, auto

from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.crypto import constant_time_compare, salted_hmac

from accounts.models import User
from games.chat import ChatRefusal
from games.engine import Contract
from games.flow.state import Stage, TableState
from games.models import DealRecord, Participant, Session
from realtime.viewers import Viewer

MODERATOR_PERMISSION = "games.view_dealrecord"
KEY_LENGTH = 20


class Role(Enum):
    SEATED = auto()
    # Has just left, and reads the session's summary.
    DEPARTED = auto()
    SPECTATOR = auto()
    # Knows the code of a private table that has a free seat.
    INVITED = auto()
    SHUT_OUT = auto()


def role_at(state: TableState, user_id: int) -> Role:
    if state.seat_of(user_id) is not None:
        return Role.SEATED
    if state.ending and any(p.user_id == user_id and p.departure for p in state.ending.players):
        return Role.DEPARTED
    if not state.options.private:
        return Role.SPECTATOR
    return Role.INVITED if state.stage is Stage.WAITING else Role.SHUT_OUT


def reads_chat(state: TableState, role: Role) -> bool:
    return role is Role.SEATED or not state.options.private


def chat_refusal(state: TableState, viewer: Viewer) -> ChatRefusal | None:
    """Why this viewer cannot write at this table now."""
    if viewer.is_muted or viewer.is_banned:
        return ChatRefusal.MUTED
    if (seat := state.seat_of(viewer.user_id)) is not None:
        return ChatRefusal.SITTING_OUT if state.sits_out(seat) else None
    if state.options.private or state.stage is Stage.CLOSED:
        return ChatRefusal.NOT_SEATED
    if viewer.is_guest:
        return ChatRefusal.GUEST
    return ChatRefusal.SPECTATOR if state.stage is Stage.DEAL else None


def room_chat_refusal(viewer: Viewer) -> ChatRefusal | None:
    """The same for the lobby's chat, or a tournament's."""
    if viewer.is_muted or viewer.is_banned:
        return ChatRefusal.MUTED
    return ChatRefusal.GUEST if viewer.is_guest else None


def visible_sessions(user: User) -> QuerySet[Session]:
    """Those whose score sheet this user may see."""
    took_part = Exists(Participant.objects.filter(session=OuterRef("pk"), user=user))
    return Session.objects.filter(Q(private=False) | Q(took_part))


def visible_deals(user: User | AnonymousUser) -> QuerySet[DealRecord]:
    """The deals whose cards this user may see. Every way of showing cards starts here.

    Nobody sees a deal in progress, nor a passed one until its session has ended.
    """
    deals = _past_deals()
    if user.has_perm(MODERATOR_PERMISSION):
        return deals
    allowed = Q(session__private=False)
    if user.is_authenticated:
        allowed |= Q(Exists(Participant.objects.filter(session=OuterRef("session"), user=user)))
    # Voided deals are evidence for moderators, and of no interest to others.
    return deals.filter(allowed, finished_at__isnull=False)


def finished_deals(user: User | AnonymousUser) -> QuerySet[DealRecord]:
    """The visible deals but for the voided ones, which only a moderator's case shows."""
    return visible_deals(user).filter(finished_at__isnull=False)


def linked_deals(user: User | AnonymousUser, deal_id: int, key: str) -> QuerySet[DealRecord]:
    """The one finished deal that a link names, if this user may see it or the link has its key."""
    deals = _past_deals() if opens_deal(key, deal_id) else visible_deals(user)
    return deals.filter(pk=deal_id, finished_at__isnull=False)


def deal_key(deal_id: int) -> str:
    """Opens one private deal to anyone. `games.review.sharing` decides who is given it."""
    return salted_hmac("games.deal", str(deal_id), algorithm="sha256").hexdigest()[:KEY_LENGTH]


def opens_deal(key: str, deal_id: int) -> bool:
    return constant_time_compare(key, deal_key(deal_id))


def _past_deals() -> QuerySet[DealRecord]:
    played = Q(finished_at__isnull=False) & ~Q(contract=Contract.PASSED)
    deals = DealRecord.objects.filter(played | Q(session__ended_at__isnull=False))
    return deals.select_related("session")
