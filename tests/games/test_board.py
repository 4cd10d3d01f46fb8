"""What a table's page says, from its regions alone."""

import re
import time
from dataclasses import replace
from xml.etree import ElementTree

from django.contrib.staticfiles import finders

from games import tables
from games.board import board
from games.board.marks import SIGNS, marks
from games.board.perspective import perspective
from games.engine import Action, Move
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


def test_no_two_at_a_table_share_a_mark_and_every_sign_is_drawn():
    twins = [Occupant("", user_id) for user_id in (5, 5 + 84, 5 + 2 * 84)]
    assert len(set(marks([*twins, Occupant("Zīlīte", computer="easy")]))) == 4
    assert marks([None, twins[0]])[1] == marks(twins)[0]
    drawings = ElementTree.parse(finders.find("games/marks.svg")).iterfind(".//*[@id]")
    assert tuple(drawing.get("id") for drawing in drawings) == SIGNS
