"""Whole deals, through real sockets."""

import re

import pytest

from games import tables
from games.engine import DECK, Rules
from games.models import DealRecord, LoggedMove
from tests.support.cards import cards_on_show, case, named_cards
from tests.support.sockets import play_through
from tests.support.tables import (
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    seated,
)

LIELAIS = "lielais ends with 91"
PASSED = "a win takes one common pule"


@pytest.mark.parametrize(
    ("name", "headline"),
    [
        (LIELAIS, "uzvar Jaņi"),
        ("lielais takes no trick", "zaudē Bezstiķis"),
        ("lielais concedes holding 61", "kārtis atmestas"),
        ("zole ends with 61", "61 lielā acis"),
        ("zole concedes holding 60", "zaudē"),
        ("maza zole made", "uzvar"),
        ("maza zole ends at the declarer's first trick", "zaudē"),
        ("galds [3, 3, 2]: card points decide", "Galds Anna zaudē"),
        ("galds [4, 4, 0]: equal card points too", "uzvar"),
        (PASSED, "Ierakstīta kopējā pule"),
    ],
)
def test_a_deal_is_scored_and_no_frame_names_a_hidden_card(deal_out, watch, users, name, headline):
    table, sockets, moves = deal_out(name)
    spectator = make_user("Skatītājs")
    sockets.append(watch(table, spectator))
    viewers = list(zip((0, 1, 2, None), [*users, spectator], sockets, strict=True))
    for number, move in enumerate([None, *moves]):
        play_through(sockets, [move] if move else [])
        deal = tables.load(table.pk).deal
        assert LoggedMove.objects.count() == number
        for seat, user, socket in viewers:
            assert named_cards(socket.frames) == cards_on_show(deal, seat)
            if number in (0, 4):
                page = logged_in(user).get(table.get_absolute_url()).text
                assert named_cards([page]) <= cards_on_show(deal, seat)

    record = DealRecord.objects.get()
    assert record.scores == case(name)["result"]["deals"][0]["scores"]
    for socket in sockets:
        assert headline in socket.text("result")


def test_no_seed_leaves_the_server_early(users, watch):
    table = seated(users, start=False)
    sockets = [watch(table, user) for user in users]
    seeds = [tables.load(table.pk).seed]
    for seat, socket in enumerate(sockets):
        socket.click("ready", entropy=f"abc{seat}")
    sockets[0].until(lambda: sockets[0].cards("hand"))
    seeds.append(tables.load(table.pk).seed)

    shuffle = DealRecord.objects.get().restore().shuffle
    assert (shuffle.seed, shuffle.values) == (seeds[0], ("abc0", "abc1", "abc2"))
    assert seeds[0] != seeds[1]
    assert not any(seed in frame for seed in seeds for frame in sockets[0].frames)


@pytest.mark.parametrize(
    ("name", "bids"),
    [
        ("lielais concedes before a card is played", "pick pass zole"),
        (LIELAIS, "pick pass zole maza_zole"),
        ("the talon's points beat a zole", "pass zole maza_zole"),
    ],
)
def test_the_table_offers_its_own_bids_to_the_seat_in_turn(deal_out, users, name, bids):
    _, sockets, moves = deal_out(name)
    first = moves[0][0]
    assert sockets[first].moves == [f"bid {bid}" for bid in bids.split()]
    assert sockets[(first + 1) % 3].moves == []
    assert f"Izvēlas: {users[first].username}" in sockets[(first + 1) % 3].text("status")


def test_the_hand_is_sorted_and_the_talon_is_marked(deal_out):
    _, sockets, moves = deal_out(LIELAIS)
    deal = pinned_deal(LIELAIS)
    play_through(sockets, moves[: len(deal.bids)])
    declarer = sockets[deal.declarer]
    held = {*deal.dealt[deal.declarer], *deal.talon}
    assert declarer.cards("hand") == [card for card in DECK if card in held]
    marked = [item for item in declarer.html("hand").split("<li>") if ">G<" in item]
    assert named_cards(marked) == set(deal.talon)


def test_illegal_moves_get_their_reason_and_change_nothing(deal_out, watch):
    table, sockets, moves = deal_out("lielais ends with 30")
    play_through(sockets, moves[:5])
    before = tables.load(table.pk)
    assert (before.deal.trick.cards, before.turn) == (("AH",), 2)
    for socket, move, reason in [
        (sockets[2], "play QC", "Jāliek prasītais masts"),
        (sockets[2], "play QH", "Tādas kārts tev nav"),
        (sockets[2], "play ZZ", "Tādas kārts tev nav"),
        (sockets[2], "bid zole", "Šajā partijas brīdī"),
        (sockets[0], "play QH", "nav tavs gājiens"),
        (sockets[0], "concede", "tikai lielais"),
        (watch(table, make_user("Skatītājs")), "play 9H", "nesēdi pie šī galda"),
    ]:
        socket.move(move)
        socket.sees("socket-notice", reason)
    assert tables.load(table.pk) == before


def test_a_repeated_message_acts_once(deal_out):
    _, sockets, moves = deal_out(PASSED)
    seat, move = moves[0]
    message = {"type": "click", "intent": "move", "seq": sockets[seat].seq, "move": str(move)}
    sockets[seat].send(message)
    sockets[seat].send(message)
    sockets[seat].sees("socket-notice", "netika ņemta vērā")
    assert LoggedMove.objects.count() == 1


def test_conceding_says_what_it_would_score(deal_out):
    _, sockets, moves = deal_out("lielais concedes holding 61")
    play_through(sockets, moves[:-1])
    declarer = moves[-1][0]
    assert "Tev ir 61 acs. Tu uzvarētu: +2" in sockets[declarer].text("concession")
    assert "Atmest kārtis" in sockets[declarer].text("toolbar")
    assert re.search('id="open-concede"[^>]* disabled', sockets[declarer - 1].html("toolbar"))


def test_a_finished_trick_shows_its_winner_and_can_be_seen_again(deal_out):
    _, sockets, moves = deal_out("lielais ends with 30")
    play_through(sockets, moves[:7])
    assert sockets[1].text("trick-winner") == "Stiķi ņem Anna"
    play_through(sockets, moves[7:8])
    assert sockets[1].text("trick-winner") == ""
    assert sockets[1].cards("last-trick") == ["AH", "9H", "9D"]


def test_the_next_deal_comes_when_all_have_clicked(deal_out):
    table, sockets, moves = deal_out(PASSED)
    play_through(sockets, moves)
    for socket in sockets[:2]:
        socket.click("ready")
        socket.sees("panel-actions", "Gaidām pārējos")
    assert DealRecord.objects.count() == 1
    sockets[2].click("ready")
    sockets[0].until(lambda: len(sockets[0].cards("hand")) == 8)
    assert tables.load(table.pk).deal.forehand == (moves[0][0] + 1) % 3
    assert "Kopējās pules 1" in sockets[0].text("sheet")
    assert sockets[0].text("felt-label") == "1 pule"


def test_previous_cards_are_those_of_the_last_played_deal(deal_out, users):
    table, sockets, moves = deal_out(LIELAIS)
    client, deal = logged_in(users[0]), pinned_deal(LIELAIS)
    session_id = tables.load(table.pk).session_id

    def shown():
        page = client.get(f"/session/{session_id}/previous/").text
        return re.findall(r'data-card="(..)"', page)

    play_through(sockets, moves[:-1])
    assert shown() == []
    play_through(sockets, moves[-1:])
    for socket in sockets:
        socket.click("ready")
    for socket in sockets:
        socket.sees("status", "Izvēlas")
    first = tables.load(table.pk).turn
    play_through(sockets, [((first + step) % 3, "bid pass") for step in range(3)])
    assert shown() == [card for cards in (*deal.dealt, deal.talon, deal.buried) for card in cards]
    sheet = client.get(f"/session/{session_id}/sheet/").text
    assert "Visi garām" in sheet
    assert not named_cards([sheet])


@pytest.mark.parametrize("level", ["easy", "basic", "strong"])
def test_a_waiting_player_fills_the_table_with_computers(users, watch, level):
    table = seated(users[:1], rules=Rules.GM)
    host = watch(table, users[0])
    host.click("ready")
    host.click("add_computers", level=level)
    host.sees("player-left", "dators")
    while not host.text("result"):
        host.until(lambda: host.moves or host.text("result"))
        if host.moves:
            play_through([host], [(0, host.moves[0])])
    assert 'data-clock="0"' in host.html("turn-clock")
    assert set(LoggedMove.objects.exclude(seat=0).values_list("mover")) == {("computer",)}
    host.click("leave")
    host.sees("summary", "Spēles kopsavilkums")
    assert tables.load(table.pk).stage == "closed"


def test_three_players_each_read_their_own_language(users, watch):
    deal = pinned_deal("zole ends with 61")
    table = seated(users, deal)
    languages = zip(users, ("lv", "en", "ru"), strict=True)
    sockets = [watch(table, user, language=language) for user, language in languages]
    play_through(sockets, moves_of(deal)[: len(deal.bids) + 3])
    for socket, event, status in zip(
        sockets,
        ("spēlē zoli", "plays zole", "играет золе"),
        ("Gājiens", "To play", "Ходит"),
        strict=True,
    ):
        assert event in socket.text("chat-log")
        assert status in socket.text("status")


def test_there_are_no_hints_among_people(deal_out):
    _, sockets, moves = deal_out(LIELAIS)
    asker = sockets[moves[0][0]]
    assert " hidden" in asker.html("hint")
    asker.send({"type": "hint"})
    asker.sees("socket-notice", "Šobrīd to darīt nevar")
    assert asker.text("advice") == ""


def test_the_field_says_that_galds_is_being_played(deal_out):
    _, sockets, moves = deal_out("galds: most tricks loses")
    play_through(sockets, moves[:2])
    assert sockets[0].text("felt-label") == ""
    play_through(sockets, moves[2:3])
    assert sockets[0].text("felt-label") == "Galds: neņem stiķus"
