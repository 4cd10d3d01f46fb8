"""An undone decision leaves nothing behind, and every preview is what then happens."""

import random
from dataclasses import replace
from datetime import timedelta

import pytest
from django.urls import reverse

from accounts.models import User
from games import chat, tables
from games.flow.options import Options, Plan
from games.flow.state import Occupant
from games.models import ChatLine, Incident, Participant, Seat
from moderation.casework import actions
from moderation.casework.actions import OPERATOR, Decision
from moderation.models import Case
from moderation.terms import ANNULMENTS, BANS, Measure, Offence
from ratings.formula import LEAST_SHOWN, START
from ratings.ledger import rating_of
from ratings.pages import statistics
from tests.moderation.steps import fresh, leave, ratings
from tests.ratings.steps import played
from tests.support.tables import (
    click,
    deal_again,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    run_out,
    seated,
)

# Seat 1 wins 12 with it.
WON = pinned_deal("zole ends with 91")
BIDS = moves_of(WON)[: len(WON.bids)]
MEASURES = [Measure.WARN, Measure.REMOVE, Measure.MUTE, Measure.ANNUL, *sorted(BANS) * 2]

# What follows a commit is part of a decision.
pytestmark = pytest.mark.django_db(transaction=True)


def give(user, measure=Measure.BAN):
    decision = Decision(user.pk, measure, Offence.COLLUSION, "x", timedelta(days=1))
    return actions.decide(decision, OPERATOR)


def undo(action):
    actions.undo(action, "Kļūda", OPERATOR)


def ahead(users, **options):
    table = seated(users, WON, **options)
    play(table, users, moves_of(WON))
    deal_again(table, users, WON)
    play(table, users, BIDS)
    return table


def finish(table, now):
    """The deal in play."""
    while (state := tables.load(table.pk)).turn is not None:
        if (player := state.occupant(state.turn)).moves_by_itself:
            run_out(table, now)
        else:
            click(table, User(pk=player.user_id), "move", state.deal.legal_moves()[0])
    return state


@pytest.mark.parametrize("undone", ["in the deal", "afterwards"])
def test_an_undone_ban_was_no_quitting(users, now, desk, undone):
    table = ahead(users)
    ban = give(users[1])
    if undone == "in the deal":
        undo(ban)
    ending = finish(table, now).ending
    gain = users[1].results.get().change
    if undone == "in the deal":
        assert ending.ratings.changes[1] == gain
    else:
        assert ratings(users)[1] == START
        page = desk.get(reverse("admin:moderation_action_undo", args=[ban.pk]))
        assert f"1500 → {round(1500 + gain / 1000)}" in page.text
        undo(ban)
    assert ratings(users)[1] == START + gain > START
    profile = desk.get("/players/Jānis/").context
    assert (profile["adjustments"], statistics.career(users[1].pk).abandoned) == ([], 0)
    assert not Incident.objects.exists()


def test_a_ban_that_ran_out_or_was_ended_early_keeps_its_forfeit(users, now):
    table = ahead(users)
    give(users[1])
    finish(table, now)
    actions.unban(users[1].pk, "Pietiks", OPERATOR)
    now.shift(60)
    undo(give(users[1]))
    assert (ratings(users)[1], Incident.objects.count()) == (START, 1)


def test_an_undone_ban_no_longer_counts_towards_an_annulment(users, now):
    for _ in range(3):
        now.shift(60)
        table = seated(users, WON)
        play(table, users, BIDS)
        ban = give(users[1])
        finish(table, now)
        leave(users)
        actions.unban(users[1].pk, "Pietiks", OPERATOR)
    assert Case.objects.get().proposes_annulment
    undo(ban)
    assert (Case.objects.count(), Incident.objects.count()) == (0, 2)


def test_a_ban_between_a_tournaments_deals_is_undone_too(users, now):
    plan = Plan(2, cards=(WON.as_dealt,) * 2, keeps_seats=True)
    people = [Occupant(user.username, user.pk) for user in users]
    table = tables.convene(Options(rules=WON.rules, plan=plan), people)
    for user in users:
        click(table, user, "ready")
    play(table, users, moves_of(WON))
    ban = give(users[1])
    run_out(table, now)
    finish(table, now)
    assert ratings(users)[1] == START
    undo(ban)
    assert ratings(users)[1] > START


def test_a_victims_new_rating_includes_the_refund(users, now):
    table = ahead(users)
    decision = give(users[1], Measure.BAN_AND_ANNUL)
    finish(table, now)
    victim = logged_in(users[0])
    assert users[0].results.get().change < 0
    assert users[0].results.get().rating_after == ratings(users)[0] == START
    summary = victim.get(table.get_absolute_url()).text.partition('class="final-ratings"')
    assert "Atdots" in summary[0]
    assert summary[2].partition("</tr>")[0].count("1500,0") == 3
    undo(decision)
    assert users[0].results.get().rating_after == ratings(users)[0] < START


def test_lines_stay_away_until_the_last_of_two_bans_is_undone(users):
    chat.post(None, users[0].pk, "Reklāma")
    first, second = give(users[0]), give(users[0])
    undo(first)
    assert chat.history(None) == []
    undo(second)
    assert len(chat.history(None)) == 1


@pytest.mark.parametrize("order", [1, -1])
def test_two_replaced_nicks_are_undone_in_either_order(users, order):
    decision = Decision(users[0].pk, Measure.RENAME, Offence.OTHER, "x")
    given = [actions.decide(replace(decision, new_nick=n), OPERATOR) for n in ("Zane", "Ilze")]
    for action in given[::order]:
        undo(action)
    assert (fresh(users[0]).username, users[0].replaced_nicks.count()) == ("Anna", 0)


class Story:
    """Play, talk and decisions at random, with each preview checked on the way."""

    def __init__(self, people, now, seed):
        self.people, self.now, self.rng = people, now, random.Random(seed)
        self.table = None
        # The decisions that stand, with the lines that each takes off show.
        self.standing = {}

    def go_on(self):
        self.now.shift(20)
        self.rng.choice([self.play, self.talk, self.decide, self.decide, self.undo])()
        removed = ChatLine.objects.exclude(removed_by=None).values_list("pk", flat=True)
        assert set(removed) == set().union(*self.standing.values())

    def play(self):
        free = [user for user in self.people if not fresh(user).is_banned]
        if self.table:
            finish(self.table, self.now)
            self.table = leave(self.people)
        elif len(free) >= 3:
            self.table = seated(players := self.rng.sample(free, 3), WON)
            play(self.table, players, moves_of(WON)[:-6])

    def talk(self):
        if not ((user := fresh(self.rng.choice(self.people))).is_banned or user.is_muted):
            chat.post(None, user.pk, "Labdien")

    def decide(self):
        at_table = [seat.user for seat in Seat.objects.order_by("pk")]
        user, measure = self.rng.choice(self.people + at_table), self.rng.choice(MEASURES)
        said = user.chat_lines.filter(table=None).order_by("pk").values_list("pk", flat=True)
        ticked = frozenset(said.filter(removed_by=None)[: self.rng.randint(0, 1)])
        decision = Decision(
            user.pk,
            measure,
            self.rng.choice([Offence.COLLUSION, Offence.COLLUSION, Offence.OTHER]),
            "x",
            timedelta(seconds=self.rng.choice([30, 200])),
            accomplices=frozenset(one.pk for one in self.people if self.rng.random() < 0.1),
            lines=ticked,
        )
        effect = actions.preview(decision) if measure in ANNULMENTS else None
        before = self.ratings()
        self.standing[actions.decide(decision, OPERATOR)] = set(said) if measure in BANS else ticked
        if effect:
            self.check(effect, user.pk, before)

    def undo(self):
        if self.standing:
            del self.standing[action := self.rng.choice(list(self.standing))]
            effect, before = actions.preview_undo(action), self.ratings()
            undo(action)
            self.check(effect, action.subject_id, before)

    def ratings(self):
        return {user.pk: rating_of(user.pk).value for user in self.people}

    def check(self, effect, subject_id, before):
        after = self.ratings()
        own = before.pop(subject_id), after[subject_id]
        assert (effect.rating_before, effect.rating_after) == own
        moved = {pk: after[pk] - was for pk, was in before.items()}
        shown = {pk: amount for pk, amount in moved.items() if abs(amount) >= LEAST_SHOWN}
        assert {pk: amount for pk, _, amount in effect.refunds} == shown


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 6))]
)
def test_any_decisions_undone_in_any_order_leave_no_trace(users, now, seed):
    people = [*users, make_user("Marta"), make_user("Pēteris")]
    story = Story(people, now, seed)
    for _ in range(4):
        first, second = story.rng.randint(-30, 30), story.rng.randint(-30, 30)
        played(story.rng.sample(people, 3), (first, second, -first - second), 10)
    for _ in range(40):
        story.go_on()
    if story.table:
        story.play()
    ratings(people)
    while story.standing:
        story.undo()
    for user, rating in zip(map(fresh, people), ratings(people), strict=True):
        results = user.results.all()
        assert rating == START + sum(result.change for result in results)
        assert not any(result.forfeited or result.refunded for result in results)
        assert rating_of(user.pk).deals == sum(result.deals for result in results)
        assert not any((user.is_banned, user.is_muted, rating_of(user.pk).was_annulled))
        assert (statistics.adjustments(user.pk), statistics.career(user.pk).abandoned) == ([], 0)
    assert not ChatLine.objects.exclude(removed_by=None).exists()
    assert not Participant.objects.filter(departure="expelled").exists()
    assert not Incident.objects.filter(lapse="expelled").exists()
    assert not Case.objects.filter(closed_at=None).exists()
