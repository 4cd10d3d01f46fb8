"""An online tournament of one deal. Longer ones are in tests/browser."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games import tables
from games.engine import Action, Move
from realtime.presence import online_users
from tests.support.pages import make_move
from tests.support.servers import eventually
from tests.tournaments.steps import announced, games_in_play, recount, stored_standings, url
from tournaments.models import Tournament


@pytest.fixture(scope="module")
def server_options():
    return {"TOURNAMENT_TIMING": {"summary": 0.5, "recovery": 0}}


def test_an_entrant_is_taken_to_the_table_and_back_to_the_standings(users, new_page):
    tournament = announced(rounds=1)
    pages = {user.username: new_page(user, reduced_motion="reduce") for user in users}
    for page in pages.values():
        page.goto(url("page", tournament))
        page.locator("#enter").click()
        expect(page.locator("#withdraw")).to_be_visible()
        expect(page.locator("body")).to_have_attribute("data-socket", "open")
    # Only those who are online are seated, and the server notes them with its next heartbeat.
    eventually(lambda: online_users().count() == len(users))

    Tournament.objects.update(starts_at=timezone.now(), due_at=timezone.now())
    for page in pages.values():
        expect(page.locator("#round-plaque")).to_contain_text("1. kārta")
        expect(page.locator("#round-plaque [role=timer]")).to_contain_text(":")
    [game] = games_in_play(tournament)
    eventually(lambda: tables.load(game.pk).turn is not None)
    state = tables.load(game.pk)
    loser = state.occupant(state.turn).name
    popups = []
    pages[loser].on("dialog", lambda popup: (popups.append(popup.message), popup.dismiss()))
    for move in (Move(Action.BID, "zole"), Move(Action.CONCEDE)):
        make_move(pages[loser], move)
    # The table confirms a zole in its own way, and the browser must not ask as well.
    assert popups == []

    for page in pages.values():
        expect(page.locator("#podium")).to_be_visible()
        expect(page.locator("#standings tbody th").last).to_have_text(loser)
    assert stored_standings(tournament) == recount(tournament)
