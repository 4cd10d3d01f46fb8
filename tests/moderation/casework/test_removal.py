"""Chat lines that moderators take off show, and accomplices whom they name."""

import pytest

from games import chat
from moderation.models import Case, Quote
from tests.moderation.steps import (
    WON,
    answer,
    any_page,
    cheat_and_victims,
    decide,
    decision,
    play_session,
    ratings,
    report,
)
from tests.support.commands import command
from tests.support.tables import seated

ADVERT = "Lētas kārtis pie manis"


def on_show(table=None):
    return [line["text"] for line in chat.history(table and table.pk) if not line["news"]]


def test_a_removed_line_is_kept_as_evidence_and_comes_back_with_the_undoing(users, desk, case):
    for text in ("Labvakar", ADVERT):
        chat.post(None, users[0].pk, text)
    chat.post(None, users[1].pk, "Sveiki")
    url = case.get_absolute_url()
    for lines in ([], [users[1].chat_lines.get().pk]):
        refused = desk.post(url, decision(case, "remove", confirm="", lines=lines))
        assert list(refused.context["form"].errors) == ["lines"]
    lines = [users[0].chat_lines.last().pk]
    assert ADVERT in desk.post(url, decision(case, "remove", lines=lines)).text
    action = decide(desk, case, "remove", lines=lines)
    assert on_show() == ["Labvakar", "Sveiki"]
    assert "Čata ziņas noņemtas" in any_page(users[0])
    assert ADVERT in desk.get(url).text
    answer(desk, action)
    assert on_show() == ["Labvakar", ADVERT, "Sveiki"]


def test_a_private_tables_lines_are_not_offered_unless_reported(users, desk, case):
    chat.post(seated(users, private=True).pk, users[0].pk, ADVERT)
    assert ADVERT not in desk.get(case.get_absolute_url()).text
    report(users[1], users[0])
    assert len(desk.get(case.get_absolute_url()).context["form"].removable) == 1


def test_an_operators_ban_clears_the_lobby_of_the_players_lines_live(users, open_socket):
    chat.post(None, users[0].pk, ADVERT)
    chat.post(None, users[1].pk, "Sveiki")
    socket = open_socket("/ws/lobby/", users[2])
    socket.until(lambda: ADVERT in socket.text("chat-log"))
    command("ban", "Anna", "--reason", "Reklāma")
    socket.until(lambda: ADVERT not in socket.text("chat-log"))
    assert "Sveiki" in socket.text("chat-log")
    assert Quote.objects.get(case__subject=users[0]).typed == ADVERT


@pytest.mark.parametrize("by", ["moderator", "operator"])
def test_a_named_accomplice_gets_no_refund(users, desk, by):
    play_session(users, WON)
    cheat, victim, friend = cheat_and_victims(users)
    before = ratings([victim, friend])
    if by == "operator":
        named = ["--offence", "collusion", "--accomplice", friend.username]
        command("annul_rating", cheat.username, "--reason", "Krāpšanās", *named)
    else:
        report(victim, cheat)
        case = Case.objects.get()
        typo = desk.post(case.get_absolute_url(), decision(case, "annul", accomplices="Neviens"))
        assert "nav nika Neviens" in typo.text
        decide(desk, case, "annul", accomplices=f"{friend.username.upper()}, ")
    assert ratings([victim, friend]) == [1_500_000, before[1]]
