"""What a table's page says, from its regions alone."""

import re
import time
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from django.utils.html import strip_tags

from games import tables
from games.board import board, deal_board
from games.board.counter import counter
from games.board.deal_view import deal_view
from games.board.marks import SIGNS, marks
from games.board.perspective import perspective
from games.engine import Action, Move
from games.engine.pules import Pules
from games.flow.options import Help
from games.flow.state import Occupant
from games.models import DealRecord
from realtime.regions import Hidden
from realtime.viewers import Viewer
from tests.support.tables import (
    deal_again,
    logged_in,
    make_user,
    moves_of,
    pinned_deal,
    play,
    seated,
    with_computers,
)

DEAL = pinned_deal("lielais ends with 30")
MOVES = moves_of(DEAL)
CONCEDED = [*MOVES[:4], (2, Move(Action.CONCEDE))]


def drawn(state, user):
    return board(perspective("ABCDEF", state, Viewer(user.pk), tables.timing(), time.time()))


def test_the_rows_of_a_long_sessions_sheet_add_up_to_its_totals(users):
    table = seated(users, DEAL)
    for number in range(8):
        if number:
            deal_again(table, users, DEAL)
        state = play(table, users, CONCEDED)
    cells = re.findall(r"<td[^>]*><span[^>]*>([^<]+)", drawn(state, users[0])["sheet"].html("lv"))
    *lines, totals = zip(*[(int(cell.replace("−", "-")) for cell in cells)] * 3, strict=True)
    assert len(lines) == 7
    assert tuple(map(sum, zip(*lines, strict=True))) == totals == state.tally.totals


def test_a_private_sessions_sheet_and_deals_are_for_its_players(users):
    state = play(seated(users, DEAL, private=True), users, CONCEDED)
    player, stranger = logged_in(users[0]), logged_in(make_user("Marta"))
    session = f"/session/{state.session_id}"
    assert "Lielais" in player.get(f"{session}/sheet/").text
    assert player.get(f"{session}/deal/1/").url == f"/deal/{DealRecord.objects.get().pk}/"
    assert "data-card" in player.get(f"{session}/previous/").text
    assert stranger.get(f"{session}/sheet/").status_code == 404
    assert stranger.get(f"{session}/deal/1/").status_code == 404
    assert "data-card" not in stranger.get(f"{session}/previous/").text


def test_a_deal_in_progress_has_no_review_by_its_number(users):
    state = play(seated(users, DEAL), users, MOVES[:6])
    assert logged_in(users[0]).get(f"/session/{state.session_id}/deal/1/").status_code == 404


def test_cards_are_counted_only_for_someone_alone_with_computers_who_may_have_help(users):
    among_people = play(seated(users, DEAL), users, MOVES[:7])
    assert isinstance(drawn(among_people, users[2])["counter"], Hidden)

    loner = make_user("Marta")
    state = replace(tables.load(with_computers(loner, DEAL, 2).pk), deal=among_people.deal)
    state = replace(state, stage=among_people.stage)
    counter = drawn(state, loner)["counter"]
    # The ten and the king of hearts are buried, and an ace and two nines were taken.
    assert (counter.ours, counter.theirs) == (14, 11)
    assert [trump.card for trump in counter.trumps if trump.gone] == ["9D"]
    assert isinstance(drawn(state, users[0])["counter"], Hidden)
    options = replace(state.options, plan=replace(state.options.plan, help=Help.NONE))
    assert isinstance(drawn(replace(state, options=options), loner)["counter"], Hidden)


def test_a_rondo_is_counted_against_the_one_other_who_has_most():
    deal = pinned_deal("the dealer loses")
    players = [Occupant(name, number) for number, name in enumerate("ABCD")]
    # The dealer has taken 48 card points, and the second hand 14.
    view = deal_view(replace(deal, plays=deal.plays[:9]), 0, players, 0)
    assert "Acis: tev <b>0</b>, no pārējiem visvairāk <b>48</b>" in counter(view).html("lv")


def test_no_two_at_a_table_share_a_mark_and_every_sign_is_drawn():
    twins = [Occupant("", user_id) for user_id in (5, 5 + 84, 5 + 2 * 84)]
    assert len(set(marks([*twins, Occupant("Zīlīte", computer="easy")]))) == 4
    assert marks([None, twins[0]])[1] == marks(twins)[0]
    drawings = ElementTree.parse(finders.find("games/marks.svg")).iterfind(".//*[@id]")
    assert tuple(drawing.get("id") for drawing in drawings) == SIGNS


@pytest.mark.parametrize(
    ("totals", "read"),
    [
        ((8, 2, -10), ["won Tev 1. vieta +8", "even Tev 2. vieta +2", "lost Tev 3. vieta −10"]),
        ((4, 4, -8), ["won Tev dalīta 1. vieta +4"] * 2 + ["lost Tev 3. vieta −8"]),
        ((0, 0, 0), ["even Tev dalīta 1. vieta 0"] * 3),
    ],
)
def test_a_matchs_end_leads_with_ones_own_place_and_not_with_the_last_deal(users, totals, read):
    state = play(seated(users, DEAL, match=1), users, CONCEDED)
    state = replace(state, tally=replace(state.tally, totals=totals))
    banners = [drawn(state, user)["verdict"] for user in users]
    assert [" ".join([b.tone, *strip_tags(b.html("lv")).split()]) for b in banners] == read


@pytest.mark.parametrize(
    ("options", "moves", "warning"),
    [
        ({"match": 6}, CONCEDED, "Mačs beigsies visiem"),
        ({"match": 6, "private": True, "rated": False}, [], "Mačs beigsies visiem"),
        ({"match": 6}, MOVES[:4], "Mačs beigsies visiem"),
        ({"private": True, "rated": False}, [], "partija tiks atcelta"),
        ({}, MOVES[:4], "Pēc šīs partijas spēle beigsies visiem"),
        ({}, CONCEDED, None),
        ({"match": 1}, CONCEDED, None),
    ],
)
def test_leaving_asks_first_where_it_costs_the_others_something(users, options, moves, warning):
    regions = drawn(play(seated(users, DEAL, **options), users, moves), users[0])
    assert ('data-intent="leave"' in regions["toolbar"].html("lv")) == (warning is None)
    assert (warning or "data-obsolete") in regions["quit_warning"].html("lv")


def test_leaving_asks_first_where_another_would_pay_for_their_pule(users):
    state = play(seated(users, DEAL), users, CONCEDED)
    state = replace(state, tally=replace(state.tally, pules=Pules(personal=(2,))))
    assert [drawn(state, user)["quit_warning"].cost for user in users] == ["pules", "pules", ""]


@pytest.mark.parametrize(
    ("name", "zole"),
    [
        ("lielais ends with 30", "Uzvara: +10 līdz +14. Zaudējums: −12 līdz −16."),
        (
            "the dealer pays and is paid as a defender",
            "Uzvara: +15 līdz +21. Zaudējums: −18 līdz −24.",
        ),
    ],
)
def test_a_zoles_confirmation_names_all_that_can_be_won_and_lost(four, name, zole):
    deal = pinned_deal(name)
    state = tables.load(seated(four[: deal.lineup.size], deal).pk)
    assert f'data-stakes="{zole}"' in drawn(state, four[state.turn])["prompt"].html("lv")


def test_a_coach_stays_after_a_lost_deal_and_says_why_it_was_lost(users):
    table = seated(users, DEAL, coached=True)
    for _ in range(2):
        assert "Mērķis ir" in drawn(tables.load(table.pk), users[0])["coach"].text
        state = play(table, users, MOVES)
        assert "vajadzēja 61 aci, un ir 30" in drawn(state, users[0])["coach"].text
        deal_again(table, users, DEAL)


def test_a_coach_names_the_partner_who_holds_a_trick_and_later_keeps_the_count(users):
    table, said = seated(users, DEAL, coached=True), []
    for seat, move in MOVES:
        state = tables.load(table.pk)
        coach, deal = drawn(state, users[seat])["coach"], state.deal
        said.append(coach.lesson)
        if coach.lesson == "partner":
            holder = deal.lineup.seat_of(deal.trick.winner)
            assert coach.name == users[holder].username
            assert deal.lineup.seat_of(deal.declarer) not in (seat, holder)
        play(table, users, [(seat, move)])
    assert {"defend", "partner"} <= set(said)
    assert set(said[-15:]) <= {"count", "partner"}


def test_the_red_buttons_are_explained_only_to_whoever_has_them(users):
    state = tables.load(seated(users, DEAL, coached=True).pk)
    explained = ["bids-note" in drawn(state, user)["prompt"].html("lv") for user in users]
    assert explained == [seat == state.turn for seat in range(3)]


def test_a_rondo_at_no_table_says_nothing_of_pules():
    players = [Occupant(name, number) for number, name in enumerate("ABCD")]
    html = deal_board(deal_view(pinned_deal("the dealer loses"), 0, players))["result"].html("lv")
    assert "Rondo" in html
    assert "pul" not in html.lower()
