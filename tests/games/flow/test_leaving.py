"""Leaving never pays, and a slip or a fault of ours costs nothing more."""

import pytest
from django.urls import reverse
from django.utils import timezone

from games import chat, tables
from games.flow.commands import Intent, RefusedError, Request
from games.flow.state import Stage
from games.models import ChatLine, DealRecord, Incident, Seat, Session
from games.tables import outages
from moderation.models import Action, Case
from realtime.models import Presence, Server
from tests.ratings.steps import ratings_of, recalculate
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
MOVES = moves_of(WON)


def ahead(users, **options):
    """Seat 1 is 24 points ahead, and has bid zole again."""
    table = seated(users, WON, **options)
    for _ in range(2):
        play(table, users, MOVES)
        deal_again(table, users, WON)
    play(table, users, MOVES[: len(WON.bids)])
    return table


def without_seat_one(table, users, now):
    while (state := tables.load(table.pk)).turn is not None:
        if state.turn == 1:
            run_out(table, now)
        else:
            click(table, users[state.turn], "move", state.deal.legal_moves()[0])
    return state


def departure():
    return Session.objects.latest("pk").participants.get(seat=1).departure


def test_closing_the_tab_forfeits_a_gain_when_the_result_screen_ends(users, now):
    table = ahead(users)
    state = without_seat_one(table, users, now)
    assert (state.stage, Seat.objects.count()) == (Stage.RESULT, 3)
    for user in users[::2]:
        click(table, user, "ready")
    state = run_out(table, now)
    assert (state.stage, state.seats[1], departure()) == (Stage.WAITING, None, "abandoned")
    assert state.tally.totals[1] > 0
    assert ratings_of(users)[1] == 1500
    assert "No differences" in recalculate("--check")


def test_a_ban_in_mid_deal_forfeits_a_gain_but_one_between_deals_does_not(users, now):
    table = ahead(users)
    tables.unseat(users[1].pk)
    without_seat_one(table, users, now)
    assert (departure(), ratings_of(users)[1]) == ("expelled", 1500)
    for user in users[::2]:
        click(table, user, "leave")
    play(seated(users, WON), users, MOVES)
    tables.unseat(users[1].pk)
    assert departure() == "removed"
    assert ratings_of(users)[1] > 1505


@pytest.mark.parametrize("way", ["away", "ban"])
def test_three_such_goings_propose_an_annulment(users, now, way):
    for count in (1, 2, 3):
        table = seated(users, WON)
        play(table, users, MOVES[: len(WON.bids)])
        if way == "ban":
            tables.unseat(users[1].pk)
        if without_seat_one(table, users, now).in_session:
            run_out(table, now)
        for user in users[::2]:
            click(table, user, "leave")
        proposing = Case.objects.filter(subject=users[1], proposes_annulment=True)
        assert proposing.exists() == (count == 3)
    # Being banned out of a deal brings no further sanction.
    assert Action.objects.exists() == (way == "away")


@pytest.mark.parametrize("intent", ["back", "ready", "leave"])
def test_coming_back_on_the_result_screen_costs_nothing_more(users, now, intent):
    table = ahead(users)
    without_seat_one(table, users, now)
    # Nor can a neighbour end the session first.
    assert click(table, users[0], "leave").stage is Stage.RESULT
    assert click(table, users[1], intent).stage is Stage.WAITING
    assert ratings_of(users)[1] > 1500
    assert not Incident.objects.filter(lapse="quit").exists()


def test_a_match_and_a_called_last_deal_wait_for_the_absent_too(users, now):
    table = ahead(users, match=3)
    click(table, users[0], "last_deal")
    assert without_seat_one(table, users, now).stage is Stage.RESULT
    state = click(table, users[1], "ready")
    assert (state.ending.completes_match, state.seats[0]) == (True, None)
    assert state.occupant(1).reads_summary


def test_an_outage_on_the_result_screen_never_counts(users, now):
    table = ahead(users)
    without_seat_one(table, users, now)
    silent = Server.objects.create(pk="0" * 32, seen_at=timezone.now())
    Presence.objects.create(user=users[1], server=silent)
    assert run_out(table, now).stage is Stage.RESULT
    outages.restart_clocks()
    assert tables.load(table.pk).due_at == pytest.approx(timezone.now().timestamp() + 15)


def test_a_rated_hand_cannot_be_dropped_and_the_page_says_so_first(users, now):
    lost = pinned_deal("lielais ends with 91")
    table, leaver = seated(users, lost), users[(lost.declarer + 1) % 3]
    page = logged_in(leaver).get(table.get_absolute_url()).text
    assert "izdalītās kārtis vienmēr izspēlē" in page
    with pytest.raises(RefusedError, match="stale"):
        tables.act(table.pk, Request(leaver.pk, 0, Intent.LEAVE))
    state = click(table, leaver, "leave")
    assert not Seat.objects.filter(user=leaver).exists()
    moves = iter(move for seat, move in moves_of(lost)[: len(lost.bids)] if users[seat] != leaver)
    while state.turn is not None:
        if users[state.turn] == leaver:
            state = run_out(table, now)
        else:
            state = click(
                table, users[state.turn], "move", next(moves, state.deal.legal_moves()[0])
            )
    assert DealRecord.objects.get().contract == "lielais"
    assert ratings_of([leaver]) == [1500 + state.tally.totals[users.index(leaver)] / 2] != [1500]
    assert Incident.objects.get().lapse == "left_bidding"


def test_leaving_four_rated_biddings_opens_a_case_and_brings_no_ban(users, now):
    for count in (1, 2, 3, 4):
        table = seated(users, WON)
        for user in (users[1], users[0], users[2]):
            click(table, user, "leave")
        while tables.load(table.pk).in_session:
            run_out(table, now)
        assert Case.objects.filter(subject=users[1], offence="dodging").exists() == (count == 4)
    assert not Action.objects.exists()


def ignore(user, other, **fields):
    logged_in(user).post(reverse("moderation:ignore", args=[other.pk]), fields)


def test_whoever_ignores_a_neighbour_is_not_dealt_a_new_session_with_them(users):
    table = seated(users, WON)
    ignore(users[0], users[1])
    assert play(table, users, MOVES).is_full
    state = click(table, users[2], "leave")
    assert [who and who.name for who in state.seats] == [None, "Jānis", None]


def test_ignoring_at_a_waiting_table_parts_at_once_and_can_be_taken_back_in_play(users):
    table = seated(users[:2])
    ignore(users[1], users[0])
    assert Seat.objects.get().user == users[0]
    newcomer = make_user("Marta")
    for user in (users[2], newcomer):
        tables.sit_down(table.pk, user)
    for user in (users[0], users[2], newcomer):
        click(table, user, "ready")
    ignore(newcomer, users[0])
    ignore(newcomer, users[0], stop="")
    assert tables.load(table.pk).occupant(2).avoids == ()


def test_changing_ones_mind_neither_buries_the_chat_nor_goes_on_for_ever(users, watch):
    table = seated(users, WON)
    tabs = [watch(table, users[0]) for _ in range(2)]
    before = tables.load(table.pk).version
    for _ in range(8):
        for tab, intent in zip(tabs, ("last_deal", "stay"), strict=True):
            tab.click(intent)
            tab.settle()
    assert "pārāk bieži" in tabs[1].text("socket-notice")
    assert tables.load(table.pk).version == before + 12
    assert ChatLine.objects.filter(news__in=["last_deal", "stays"]).count() == 2


def test_nor_does_coming_and_going(users):
    table = seated(users[:1])
    for _ in range(6):
        tables.sit_down(table.pk, users[1])
        click(table, users[1], "leave")
    with pytest.raises(RefusedError, match="too_often"):
        tables.sit_down(table.pk, users[1])
    assert len(chat.history(table.pk)) == 13
