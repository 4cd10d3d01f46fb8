"""A table of four, where the dealer sits out."""

import pytest
from django.urls import reverse

from games import tables
from games.engine import Action, Move, read_record
from games.engine.record.writing import record_result
from games.flow.commands import RefusedError
from games.flow.state import Departure, Stage
from games.models import ChatLine, DealRecord, Incident, LoggedMove, Seat, Session
from moderation.detection import lapses
from tests.support.cards import CASES, cards_on_show, case, named_cards
from tests.support.sockets import play_through
from tests.support.tables import (
    click,
    deal_again,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    play_case,
    run_out,
    seated,
)

SESSION = "the dealer pays and is paid as a defender"
# Seat 0 deals, so that no hand has its seat's number.
DEAL = pinned_deal(SESSION, 1)
MOVES = moves_of(DEAL)
SCORES = case(SESSION)["result"]["deals"][1]["scores"]
FORMAT_2 = [c["name"] for c in CASES if c["record"]["format"] == 2 and "mixed" not in c["name"]]
RONDO = ["the first rondo writes two pules and the next one", "zole overcalls maza zole"]


@pytest.mark.parametrize("name", FORMAT_2 + RONDO)
def test_a_pinned_session_is_scored_shown_and_downloaded(four, name):
    pinned = case(name)
    users = four[: pinned["record"]["seats"]]
    click(play_case(users, name), users[0], "leave")
    session, client = Session.objects.get(), logged_in(users[0])
    assert [each.points for each in session.participants.all()] == pinned["result"]["totals"]
    assert users[-1].username in client.get(reverse("ratings:session", args=[session.pk])).text
    record = client.get(reverse("ratings:record", args=[session.pk])).json()
    assert record | {"deals": []} == pinned["record"] | {"deals": []}
    assert record_result(each.deal for each in read_record(record)) == pinned["result"]


@pytest.mark.parametrize(
    ("name", "index", "headline"),
    [
        (SESSION, 1, "Ольга"),
        (SESSION, 2, "Ольга"),
        (SESSION, 4, "Jānis"),
        ("two galds losers pay the third and the dealer", 0, "uzvar"),
        ("the first all-pass writes two pules and the next one", 0, "divas kopējās pules"),
        ("the dealer loses", 0, "Pēteris zaudē"),
        ("two equal losers halve the bill", 0, "Zaudējumu dala Anna, Pēteris"),
    ],
)
def test_no_frame_names_a_hidden_card(four, watch, name, index, headline):
    dealt = pinned_deal(name, index)
    table, viewers = seated(four, dealt), [*four, make_user("Skatītājs")]
    sockets = [watch(table, user) for user in viewers]
    hands = [dealt.lineup.hand_of(seat) for seat in (0, 1, 2, 3, None)]
    for number, move in enumerate([None, *moves_of(dealt)]):
        play_through(sockets, [move] if move else [])
        deal = tables.load(table.pk).deal
        for hand, user, socket in zip(hands, viewers, sockets, strict=True):
            known = cards_on_show(deal, hand)
            assert named_cards(socket.frames) == known
            if number == 4:
                assert named_cards([logged_in(user).get(table.get_absolute_url()).text]) <= known
    assert all(headline in socket.text("result") for socket in sockets)
    assert list(LoggedMove.objects.values_list("seat", flat=True)) == [
        s for s, _ in moves_of(dealt)
    ]


def test_the_dealer_may_leave_a_rondo_freely_and_still_pays_for_it(four):
    rondo = pinned_deal("the dealer loses")
    table, moves = seated(four, rondo), moves_of(rondo)
    play(table, four, moves[:4])
    click(table, four[3], "leave")
    play(table, four, moves[4:])
    assert [each.points for each in Session.objects.get().participants.all()] == [1, 2, 2, -5]
    assert not Incident.objects.exists()
    assert "Rondo" in logged_in(four[0]).get("/players/Anna/").text


def test_the_dealer_can_neither_move_nor_write_until_the_deal_is_over(four, watch):
    table = seated(four, DEAL)
    dealer, *others = sockets = [watch(table, user) for user in four]
    assert "šo partiju nespēlē" in dealer.text("sitting-out")
    assert "dalītājs" in others[1].text("player-top")
    for act, reason in [(dealer.move, "nespēlē"), (dealer.say, "rakstīt varēsi pēc")]:
        act("bid pass")
        dealer.sees("socket-notice", reason)
    assert not ChatLine.objects.filter(news="").exists()
    play_through(sockets, MOVES)
    dealer.say("Skaisti!")
    others[0].sees("chat-log", "Skaisti!")


def test_the_dealer_moves_on_and_the_shuffle_takes_all_four_values(four):
    table, dealers = seated(four, seats=4, start=False), []
    for _ in range(5):
        for seat, user in enumerate(four):
            state = click(table, user, "ready", entropy=f"a{seat}")
        dealers += state.deal.lineup.sitting_out
        for _ in range(3):
            state = click(table, four[state.turn], "move", Move(Action.BID, "pass"))
    assert dealers == [(dealers[0] + step) % 4 for step in range(5)]
    assert state.tally.pules.common == 6
    click(table, four[0], "leave")
    path = reverse("ratings:record", args=[state.session_id])
    replayed = read_record(logged_in(four[0]).get(path).json())
    assert {each.shuffle.values for each in replayed} == {("a0", "a1", "a2", "a3")}


@pytest.mark.parametrize("moves_made", [0, 9])
@pytest.mark.parametrize("way", ["leave", "quit", "ban"])
def test_the_dealer_goes_with_no_offence_and_still_settles(four, now, way, moves_made):
    table = seated(four, DEAL)
    play(table, four, MOVES[:moves_made])
    if way == "ban":
        tables.unseat(four[0].pk)
    else:
        click(table, four[0], way)
    assert not Seat.objects.filter(user=four[0]).exists()
    elsewhere = seated(four[:1])
    state = play(table, four, MOVES[moves_made:])
    assert (state.stage, state.seats[0]) == (Stage.WAITING, None)
    assert list(state.tally.totals) == SCORES
    assert state.ending.ratings.changes[0] == SCORES[0] * 500
    assert state.ending.players[0].departure in (Departure.LEFT, Departure.REMOVED)
    assert tables.table_of(four[0].pk) == elsewhere
    assert not Incident.objects.exists()
    assert not ChatLine.objects.filter(news="quit").exists()


def test_a_player_who_leaves_the_bidding_voids_the_deal_for_a_departed_dealer_too(four):
    table = seated(four, DEAL, private=True, rated=False)
    click(table, four[0], "leave")
    state = click(table, four[2], "leave")
    assert [bool(who) for who in state.seats] == [False, True, False, True]
    assert list(Incident.objects.values_list("user", "lapse")) == [(four[2].pk, "left_bidding")]


def test_nobody_is_blamed_once_only_computers_are_left_to_suffer(four):
    table = seated(four[:2], DEAL)
    click(table, four[0], "add_computers", level="basic")
    for intent in ("ready", "leave"):
        for user in four[:2]:
            click(table, user, intent)
    assert Session.objects.get().deals.exists()
    assert not Incident.objects.exists()


def test_the_clock_blames_the_seat_in_turn_and_never_the_dealer(four, now):
    table = seated(four, DEAL)
    for _ in range(3):
        run_out(table, now)
    assert list(Incident.objects.values_list("user", flat=True)) == [u.pk for u in four[1:]]


def test_a_quitters_hand_is_finished_by_the_stand_in(four, now):
    table = seated(four, DEAL)
    play(table, four, MOVES[:7])
    with pytest.raises(RefusedError, match="deal_in_progress"):
        click(table, four[3], "leave")
    state = click(table, four[3], "quit")
    while state.turn is not None:
        if state.turn == 3:
            state = run_out(table, now)
        else:
            state = click(table, four[state.turn], "move", state.deal.legal_moves()[0])
    assert set(LoggedMove.objects.filter(mover="stand_in").values_list("seat")) == {(3,)}
    assert Incident.objects.get().user == four[3]


def test_three_computer_players_play_while_the_person_deals(four, now):
    table = seated(four[:1], DEAL)
    click(table, four[0], "add_computers", level="basic")
    click(table, four[0], "ready")
    while (state := tables.load(table.pk)).turn is not None:
        run_out(table, now)
    assert state.stage is Stage.RESULT
    assert [p.name for p in Session.objects.get().participants.all()][-1] == "Cielava"


def test_deals_sat_out_do_not_dilute_a_players_record(four):
    table = seated(four, DEAL)
    play(table, four, MOVES)
    deal_again(table, four, pinned_deal(SESSION, 2))
    first, second = DealRecord.objects.values_list("pk", flat=True)
    assert [lapses.recent_deals(user.pk) for user in four[:3]] == [
        [second],
        [first],
        [second, first],
    ]


def test_past_cards_and_the_review_name_the_right_players(four):
    table, client = seated(four, DEAL), logged_in(four[3])
    play(table, four, MOVES)
    session_id = tables.load(table.pk).session_id
    previous = client.get(reverse("games:previous_deal", args=[session_id])).context["hands"]
    assert [(hand.name, hand.cards) for hand in previous] == list(
        zip(("Jānis", "Ольга", "Pēteris"), DEAL.dealt, strict=True)
    )
    deal_id = DealRecord.objects.get().pk
    review = client.get(reverse("games:review", args=[deal_id]))
    assert "dalītājs: Anna" in review.text

    click(table, four[3], "leave")
    review = client.get(reverse("games:review", args=[deal_id]))
    assert '<option value="2" selected>Pēteris' in review.text
    client.post(reverse("lobby:play_again", args=[deal_id]), {"seat": 2})
    again = click(tables.table_of(four[3].pk), four[3], "ready")
    assert (len(again.seats), again.deal.dealt) == (3, DEAL.dealt)
    assert again.seat_of(four[3].pk) == 2
