"""The ways to leave a table, through real sockets."""

import random

import pytest

from games import tables
from games.engine import Phase
from games.models import DealRecord, Incident, LoggedMove, Seat, Session
from tests.ratings.steps import set_ratings
from tests.support.cards import case
from tests.support.sockets import play_out, play_through
from tests.support.tables import (
    deal_again,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    seated,
)

LIELAIS = "lielais ends with 91"
PASSED = "a win takes one common pule"


@pytest.mark.parametrize("name", [LIELAIS, PASSED])
def test_last_deal_unseats_when_the_deal_ends(deal_out, users, name):
    _, sockets, moves = deal_out(name)
    sockets[1].click("last_deal")
    sockets[0].sees("chat-log", "Jānis piesaka pēdējo partiju")
    play_through(sockets, moves[:-1])
    assert Seat.objects.count() == 3
    play_through(sockets, moves[-1:])
    assert set(Seat.objects.values_list("user", flat=True)) == {users[0].pk, users[2].pk}
    assert Session.objects.get().ended_at
    for socket in sockets:
        assert "1. partija" in socket.text("result")
        assert "Spēles kopsavilkums" in socket.text("summary")
    assert not Incident.objects.exists()


def test_last_deal_on_the_result_screen_means_the_next_one(deal_out):
    table, sockets, moves = deal_out(PASSED)
    play_through(sockets, moves)
    sockets[1].click("last_deal")
    for socket in sockets:
        socket.click("ready")
    for socket in sockets:
        socket.sees("status", "Izvēlas")
    play_out(table, sockets, random.Random(1))
    assert Seat.objects.count() == 2
    assert DealRecord.objects.exclude(finished_at=None).count() == 2


def test_last_deal_can_be_taken_back(deal_out):
    _, sockets, moves = deal_out(PASSED)
    sockets[1].click("last_deal")
    sockets[1].click("stay")
    sockets[0].sees("chat-log", "tomēr spēlēs tālāk")
    play_through(sockets, moves)
    assert Seat.objects.count() == 3


def test_leaving_an_unrated_bidding_voids_the_deal_and_anyone_may_take_the_seat(
    deal_out, users, watch
):
    set_ratings(users, 1500, 1500, 2100)
    table, sockets, moves = deal_out(PASSED)
    play_through(sockets, moves[:1])
    sockets[2].click("leave")
    sockets[2].until(lambda: 'data-redirect="/lobby/"' in sockets[2].html("socket-notice"))
    sockets[0].sees("waiting-room", "Trūkst viena spēlētāja")
    assert "Partija ir atcelta" in sockets[0].text("chat-log")
    assert DealRecord.objects.get().finished_at is None
    assert Incident.objects.get().lapse == "left_bidding"

    newcomer = make_user("Pēteris")
    logged_in(newcomer).post(f"/lobby/join/{table.code}/")
    sockets[2] = watch(table, newcomer)
    for socket in sockets:
        socket.settle()
        socket.click("ready")
    sockets[2].until(lambda: len(sockets[2].cards("hand")) == 8)
    assert Session.objects.count() == 2


def test_leaving_on_the_result_screen_settles_leftover_pules(users, watch):
    name = "a loss adds a personal pule and leaves the common one"
    table = seated(users, pinned_deal(name))
    play(table, users, moves_of(pinned_deal(name)))
    deal_again(table, users, pinned_deal(name, 1))
    play(table, users, moves_of(pinned_deal(name, 1)))
    leaver = watch(table, users[0])
    assert "Personīgās pules" in leaver.text("sheet")
    leaver.click("leave")
    leaver.sees("summary", "Atlikušās pules")
    points = [player.points for player in Session.objects.get().participants.all()]
    assert points == case(name)["result"]["totals"]


def test_after_the_bidding_only_the_warned_way_out_works(deal_out, users):
    table, sockets, moves = deal_out("lielais ends with 30")
    play_through(sockets, moves[:7])
    quitter = sockets[2]
    assert "rezultātu ierakstīs tev" in quitter.text("quit-warning")
    quitter.click("leave")
    quitter.sees("socket-notice", "šī partija jāizspēlē")
    assert not Incident.objects.exists()

    quitter.click("quit")
    stayers = sockets[:2]
    for socket in stayers:
        socket.sees("chat-log", "To pabeigs aizvietotājs")
    assert not Seat.objects.filter(user=users[2]).exists()
    while (state := tables.load(table.pk)).deal.phase is not Phase.OVER:
        if state.turn != 2:
            sockets[state.turn].until(lambda: sockets[state.turn].seq == state.seq)
            play_through(stayers, [(state.turn, state.deal.legal_moves()[0])])

    incident = Incident.objects.get()
    assert (incident.user, incident.lapse, incident.moves_made) == (users[2], "quit", 7)
    assert (incident.own_card_points, incident.other_card_points) == (0, 11)
    gone = Session.objects.get().participants.get(seat=2)
    assert (gone.user, gone.departure) == (users[2], "quit")
    assert gone.points == DealRecord.objects.get().scores[2] != 0
    assert set(LoggedMove.objects.filter(number__gt=7, seat=2).values_list("mover")) == {
        ("stand_in",)
    }
