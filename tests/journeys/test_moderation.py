"""From a report at the table to a ban, an appeal and its undoing, in the real admin."""

import pytest
from playwright.sync_api import expect

from games import chat, tables
from games.models import DealRecord
from ratings.formula import START
from ratings.ledger import rating_of
from tests.moderation.steps import WON, make_moderator, play_session
from tests.support.audits import assert_accessible
from tests.support.commands import command
from tests.support.pages import button, open_table
from tests.support.servers import eventually
from tests.support.tables import PASSWORD, click, moves_of, outside_playwright, play, seated


def play_out(table, users):
    """Play for those who are still seated, and leave the rest to the server's stand-in."""
    state = tables.load(table.pk)
    if state.turn is not None and not state.occupant(state.turn).moves_by_itself:
        click(table, users[state.turn], "move", state.deal.legal_moves()[0])
    return state.turn is None


def test_report_ban_and_annul_then_appeal_and_undo(users, new_page):
    cheat, victim = users[WON.declarer], users[WON.declarer - 1]
    make_moderator()
    play_session(users, WON, 2)
    table = seated(users, WON)
    play(table, users, moves_of(WON)[:8])
    outside_playwright(chat.post)(table.pk, cheat.pk, "ejiet dirst")
    offender = open_table(new_page(cheat), table)

    reporter = open_table(new_page(victim, 390), table)
    reporter.locator(f'[hx-get="/statistics/{cheat.pk}/"]').click()
    reporter.get_by_text("Ziņot", exact=True).click()
    reporter.get_by_label("Mākslīga punktu palielināšana").check()
    reporter.get_by_label("Vai ir kas piebilstams?").fill("Viņam visu atdod.")
    assert_accessible(reporter)
    choices, text = (
        reporter.locator(f".player-actions {part}") for part in ("fieldset", "textarea")
    )
    assert text.bounding_box()["y"] > choices.bounding_box()["y"] + choices.bounding_box()["height"]
    button(reporter, "Nosūtīt ziņojumu").click()
    expect(reporter.locator(".player-actions")).to_contain_text("Paldies")
    button(reporter, "Ignorēt").click()
    expect(button(reporter, "Vairs neignorēt")).to_be_visible()
    assert reporter.url.endswith(table.get_absolute_url())

    desk = new_page()
    desk.goto("/admin/")
    desk.locator("[name=login]").fill("Tiesnese")
    desk.locator("[name=password]").fill(PASSWORD)
    desk.keyboard.press("Enter")
    desk.locator(".queue a").first.click()
    expect(desk.locator("mark")).to_have_text("ejiet dirst")
    expect(desk.locator(".card")).to_have_count(0)
    desk.get_by_label("Pamatojums").fill("Punktu dāvināšana.")
    # Enter chooses no measure, least of all the first.
    desk.locator("[name=accomplices]").press("Enter")
    button(desk, "Liegt spēlēt un anulēt").click()
    expect(desk.locator(".amounts")).to_contain_text("→ 1500")
    button(desk, "Apstiprināt lēmumu").click()

    offender.wait_for_url("**/lobby/")
    expect(offender.locator(".moderation-notices")).to_contain_text("Punktu dāvināšana.")
    eventually(lambda: play_out(table, users))
    assert DealRecord.objects.latest("pk").moves.filter(mover="stand_in").exists()
    assert rating_of(cheat.pk).value <= START
    assert rating_of(cheat.pk).annulled
    reporter.goto("/fair-play/")
    expect(reporter.locator(".moderation-notices .notice")).to_have_count(2)
    assert_accessible(reporter)
    button(reporter, "Aizvērt").first.click()
    expect(reporter.locator(".moderation-notices .notice")).to_have_count(1)

    offender.get_by_role("link", name="Pārsūdzēt").click()
    offender.get_by_label("Kāpēc lēmums nav pareizs?").fill("Man nāca labas kārtis.")
    assert_accessible(offender)
    button(offender, "Nosūtīt apelāciju").click()
    expect(offender.get_by_text("gaida atbildi")).to_be_visible()
    assert_accessible(offender)

    desk.goto("/admin/")
    desk.locator(".queue a", has_text="Apelācija").click()
    desk.locator(".appealed").get_by_role("link", name="Atcelt lēmumu").click()
    desk.get_by_label("Pamatojums").fill("Kārtis tiešām bija labas.")
    button(desk, "Apstiprināt lēmumu").click()
    expect(desk.locator(".messagelist")).to_contain_text("Lēmums atcelts")
    offender.goto("/lobby/")
    expect(offender.locator(".moderation-notices")).to_contain_text("Kārtis tiešām bija labas.")
    rating = rating_of(cheat.pk)
    assert (rating.value > START, rating.annulled) == (True, False)
    assert "No differences" in command("recalculate_ratings", "--check", "-v0")


@pytest.mark.slow
def test_a_ban_from_another_process_reaches_an_open_page(users, new_page):
    table = seated(users, WON)
    page = open_table(new_page(users[0]), table)
    outside_playwright(command)("ban", "Anna", "--reason", "No komandrindas.")
    page.wait_for_url("**/lobby/")
    expect(page.locator(".moderation-notices")).to_contain_text("bez termiņa")


@pytest.mark.slow
def test_an_automatic_mute_gives_its_reason_at_once_in_the_lobby(users, new_page):
    page = new_page(users[0], 390)
    page.goto("/lobby/")
    for count in (1, 2, 3):
        page.locator("#chat-text").fill("bļaģ")
        page.keyboard.press("Enter")
        expect(page.locator("#chat-log .said")).to_have_count(count)
    expect(page.locator(".moderation-notices")).to_contain_text("Čata liegums")
    assert_accessible(page)
    page.get_by_role("link", name="Kāpēc?").click()
    expect(page.locator(".sanction")).to_contain_text("Čata liegums")
