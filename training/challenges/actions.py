"""Sending a challenge, taking part in it, and ending it."""

import random
from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import Limit, allow
from accounts.models import User
from games import wording
from games.bots import Level, decide
from games.bots.judgement import Choice, choice_of
from games.engine import Deal, seat_view
from games.flow.commands import Refusal
from notifications.sending import notify, withdraw
from training.challenges import ranking, results
from training.models import Challenge, Challenger, SetDeal, SetEntry
from training.sets import dealing, playing

SIZES = (3, 6, 12)
DAYS = (1, 3, 7)
MOST_PLAYERS = 100
# In a larger group only its author hears of each player who finishes.
SMALL_GROUP = 8
FROM_ONE_ACCOUNT = Limit("challenges", count=10, seconds=24 * 3600)
FROM_ONE_ADDRESS = Limit("challenges-by-address", count=30, seconds=24 * 3600)
JOINS_FROM_ONE_ADDRESS = Limit("challenge-joins", count=120, seconds=24 * 3600)
# So that a last card played just before the close has been stored.
ANNOUNCING_DELAY = timedelta(seconds=10)


class ChallengeRefusedError(Exception):
    """With the reason in the player's language."""


@dataclass(frozen=True)
class Terms:
    size: int
    days: int
    by_link: bool
    invited: Collection[int]


def refusal_to_send(user: User | AnonymousUser) -> str | None:
    is_banned = user.is_authenticated and user.is_banned
    return str(wording.REFUSALS[Refusal.BANNED]) if is_banned else None


def send(author: User, address: str, terms: Terms, previous: Challenge | None = None) -> Challenge:
    """One challenge has one successor, however many ask for it. Raises ChallengeRefusedError."""
    if refusal := refusal_to_send(author):
        raise ChallengeRefusedError(refusal)
    willing = User.objects.filter(pk__in=terms.invited, is_active=True).exclude(ignored=author)
    invited = set(willing.values_list("pk", flat=True)) - {author.pk}
    if len(invited) >= MOST_PLAYERS:
        problem = _("A challenge has room for %(count)d players. Send its link instead.")
        raise ChallengeRefusedError(problem % {"count": MOST_PLAYERS})
    if not (allow(FROM_ONE_ACCOUNT, author.pk) and allow(FROM_ONE_ADDRESS, address)):
        raise ChallengeRefusedError(_("You have sent many challenges. Try again tomorrow."))
    lasts = timedelta(days=terms.days)
    challenge = Challenge(
        author=author,
        size=terms.size,
        days=terms.days,
        closes_at=timezone.now() + lasts,
        by_link=terms.by_link or not invited,
        previous=previous,
    )
    challenge.group = previous.group if previous else challenge.code
    deals = _dealt(challenge)
    with transaction.atomic():
        if previous and (sent := Challenge.objects.filter(previous=_locked(previous)).first()):
            return sent
        challenge.save(force_insert=True)
        SetDeal.objects.bulk_create(deals)
        Challenger.objects.bulk_create(
            Challenger(challenge=challenge, user_id=pk) for pk in (author.pk, *invited)
        )
        url = challenge.get_absolute_url()
        notify(invited, "challenge_sent", challenge.pk, url, sender_id=author.pk, lasts=lasts)
    return challenge


def again(challenge: Challenge, user: User, address: str) -> Challenge:
    """New deals for those who played this one. Raises ChallengeRefusedError."""
    if user.pk not in results.totals(challenge, ranked_only=False):
        raise ChallengeRefusedError(_("Finish this challenge first."))
    if (sent := Challenge.objects.filter(previous=challenge).first()) is None:
        everyone = challenge.entries if challenge.is_closed else challenge.challengers
        players = [pk for pk in everyone.values_list("user", flat=True) if pk]
        terms = Terms(challenge.size, challenge.days, challenge.by_link, players)
        sent = send(user, address, terms, challenge)
    close_if_all_have_finished(challenge)
    return sent


def refusal_to_begin(challenge: Challenge, user: User | AnonymousUser) -> str | None:
    if user.is_authenticated and user.is_banned:
        return str(wording.REFUSALS[Refusal.BANNED])
    if challenge.is_closed:
        return _("This challenge is over.")
    if challenge.challengers.filter(user=user.pk or 0).exists():
        return None
    if not challenge.by_link or challenge.author.ignored.filter(pk=user.pk or 0).exists():
        return _("This challenge is only for those to whom it was sent.")
    if challenge.challengers.count() >= MOST_PLAYERS:
        return _("This challenge is full.")
    return None


@transaction.atomic
def begin(challenge: Challenge, user: User, address: str) -> SetEntry:
    """Or go on. Raises ChallengeRefusedError."""
    challenge = _locked(challenge)
    if entry := challenge.entries.filter(user=user).first():
        return entry
    if refusal := refusal_to_begin(challenge, user):
        raise ChallengeRefusedError(refusal)
    if not allow(JOINS_FROM_ONE_ADDRESS, address):
        raise ChallengeRefusedError(_("You have begun many challenges. Try again tomorrow."))
    challenge.challengers.get_or_create(user=user)
    withdraw("challenge_sent", challenge.pk, [user.pk])
    return playing.begin(challenge, user, is_ranked=True)


@transaction.atomic
def decline(challenge: Challenge, user: User) -> None:
    """So that nobody waits for them. Raises ChallengeRefusedError."""
    if _locked(challenge).entries.filter(user=user).exists():
        raise ChallengeRefusedError(_("You have already begun this challenge."))
    challenge.challengers.filter(user=user).delete()
    withdraw("challenge_sent", challenge.pk, [user.pk])
    if not challenge.by_link:
        close_if_all_have_finished(challenge)


def all_have_finished(challenge: Challenge) -> bool:
    finished = results.totals(challenge)
    awaited = challenge.challengers.filter(user__is_active=True).exclude(user__in=list(finished))
    return len(finished) >= ranking.FEWEST_FINISHERS and not awaited.exists()


@transaction.atomic
def close_if_all_have_finished(challenge: Challenge) -> bool:
    """Says whether it is over."""
    challenge = _locked(challenge)
    if not challenge.is_closed and all_have_finished(challenge):
        challenge.closes_at = timezone.now()
        challenge.save(update_fields=["closes_at"])
        _announce(challenge)
    return challenge.is_closed


@transaction.atomic
def tell_of_finishing(challenge: Challenge, user_id: int) -> None:
    """Without the score, which would tell something of the deals."""
    if not challenge.by_link and close_if_all_have_finished(challenge):
        return
    others = challenge.challengers.filter(user__is_active=True).exclude(user__ignored=user_id)
    told = set(others.values_list("user", flat=True)) - {user_id}
    if len(told) >= SMALL_GROUP:
        told &= {challenge.author_id}
    withdraw("challenge_finished", challenge.pk, told)
    notify(
        told, "challenge_finished", challenge.pk, challenge.get_absolute_url(), sender_id=user_id
    )


def to_announce() -> QuerySet[Challenge]:
    closed = timezone.now() - ANNOUNCING_DELAY
    return Challenge.objects.filter(is_announced=False, closes_at__lt=closed)


def announce_next() -> bool:
    """Tell the players of one challenge whose time is up, and say whether there was one."""
    if (challenge := to_announce().first()) is None:
        return False
    with transaction.atomic():
        _announce(_locked(challenge))
    return True


def _announce(challenge: Challenge) -> None:
    if challenge.is_announced:
        return
    challenge.is_announced = True
    challenge.save(update_fields=["is_announced"])
    for kind in ("challenge_sent", "challenge_finished"):
        withdraw(kind, challenge.pk)
    players = User.objects.filter(set_entries__deal_set=challenge, is_active=True)
    told, url = set(players.values_list("pk", flat=True)), challenge.get_absolute_url()
    if won := ranking.winners(results.totals(challenge)):
        winner = won[0] if len(won) == 1 else None
        notify(told & set(won), "challenge_won", challenge.pk, url, shared=winner is None)
        notify(told - set(won), "challenge_lost", challenge.pk, url, sender_id=winner)


def _locked(challenge: Challenge) -> Challenge:
    return Challenge.objects.select_for_update(no_key=True).get(pk=challenge.pk)


def _dealt(challenge: Challenge) -> list[SetDeal]:
    """`basic` tells which deals are worth playing, so that nobody waits for the workers."""

    def bidder(deal: Deal) -> Choice:
        return choice_of(decide(Level.BASIC, seat_view(deal, deal.turn), random.Random(0)))

    deals, draw = [], 0
    for number in range(1, challenge.size + 1):
        draw, deck = dealing.next_deck(challenge.seed, challenge.code, number, draw, bidder)
        deals.append(SetDeal(deal_set=challenge, number=number, draw=draw, deck=deck))
    return deals
