"""Steps that a person takes in the browser."""

from contextlib import suppress

from playwright.sync_api import Error, expect

from games.engine import Action
from tests.support.servers import eventually
from tests.support.tables import PASSWORD, session_key

# Only a card's left edge is sure to show.
CORNER = {"x": 10, "y": 30}
# After this, a second tap in the same place is no slip.
A_WHILE_MS = 700
# The first analysis waits for the search to compile.
COMPILING = 120_000


def become(context, user, language=None):
    """Log a browser in, and choose its language, without the forms."""
    cookies = {"sessionid": user and session_key(user), "django_language": language}
    site = {"domain": "127.0.0.1", "path": "/"}
    context.add_cookies([{"name": name, "value": v, **site} for name, v in cookies.items() if v])


def sign_up(page, nick):
    page.goto("/accounts/signup/")
    page.locator("[name=username]").fill(nick)
    page.locator("[name=password1]").fill(PASSWORD)
    page.locator("[name=password2]").fill(PASSWORD)
    page.locator("main form button").first.click()
    page.wait_for_url("**/lobby/")


def open_table(page, table):
    page.goto(table.get_absolute_url())
    expect(page.locator("body")).to_have_attribute("data-socket", "open")
    return page


def button(page, label):
    return page.get_by_role("button", name=label, exact=True)


def from_menu(page, label):
    """A phone keeps the menu closed, and a wide screen shows it."""
    if page.locator("#open-menu").is_visible():
        page.locator("#open-menu").click()
    button(page.locator("#menu"), label).click()


def card(page, code):
    return page.locator(f'#hand button[data-card="{code}"]')


def click_until_taken(target):
    """A test is quicker than any finger, so the table may take its click for a slip."""
    control = target.element_handle()

    def is_taken():
        control.click(position=CORNER)
        # A page that is already on its way elsewhere answers no question.
        with suppress(Error):
            return control.evaluate("(one) => !one.isConnected || one.matches('.sent')")
        return True

    eventually(is_taken)


def make_move(page, move):
    if move.action is Action.BID:
        bid = page.locator(f'[data-move="{move}"]')
        bid.click()
        if move.value in ("zole", "maza_zole"):
            page.locator("#confirm-bid").click()
        expect(bid).to_have_count(0)
    elif move.action is Action.CONCEDE:
        from_menu(page, "Atmest kārtis")
        page.locator("#concede").click()
    else:
        target = page.locator(f'#hand [data-move="{move}"]')
        if move.action is Action.BURY:
            target.dblclick(position=CORNER)
        else:
            click_until_taken(target)
        expect(card(page, move.value)).to_have_count(0)


def play_in(pages, moves):
    for seat, move in moves:
        make_move(pages[seat], move)
