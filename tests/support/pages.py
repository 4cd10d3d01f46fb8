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
# The table stops a slip at the window, before the document sees it.
_WATCH_THE_CLICK = """() => {
  window.clickIsOwed = true;
  const once = { once: true, capture: true };
  document.addEventListener("click", () => (window.clickIsOwed = false), once);
}"""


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


def wait_until_whole(page):
    """The parts that a page fetches by itself move what is below them."""
    page.wait_for_load_state()
    expect(page.locator(".htmx-request, .htmx-settling")).to_have_count(0, timeout=COMPILING)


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
    page, position = target.page, CORNER if target.get_attribute("data-card") else None

    # Until its scripts have run, a page does nothing with a click.
    page.wait_for_load_state()

    def is_taken():
        page.evaluate(_WATCH_THE_CLICK)
        target.click(position=position)
        # A page that is already on its way elsewhere answers no question.
        with suppress(Error):
            return not page.evaluate("window.clickIsOwed")
        return True

    eventually(is_taken)


def make_move(page, move):
    if move.action is Action.BID:
        bid = page.locator(f'[data-move="{move}"]')
        click_until_taken(bid)
        if move.value in ("zole", "maza_zole"):
            click_until_taken(page.locator("#confirm-bid"))
        expect(bid).to_have_count(0)
    elif move.action is Action.CONCEDE:
        from_menu(page, "Atmest kārtis")
        click_until_taken(page.locator("#concede"))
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
