"""What surrounds every page, in a browser: preferences, menus and dialogs."""

from playwright.sync_api import expect


def add_to_main(page, html):
    page.locator("main").evaluate(
        "(main, html) => htmx.swap(main, html, {swapStyle: 'afterbegin'})", html
    )


def test_the_theme_follows_the_system_until_one_is_chosen(page):
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.get_by_role("link", name="Iestatījumi").click()
    page.get_by_label("Gaišs").check()
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    expect(page.get_by_label("Gaišs")).to_be_checked()
    page.get_by_label("Kā ierīcē").check()
    page.goto("/")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_the_four_colour_deck_is_remembered(page):
    page.goto("/settings/")
    page.get_by_label("Četru krāsu kārtis").check()
    page.reload()
    expect(page.get_by_label("Četru krāsu kārtis")).to_be_checked()
    page.goto("/rules/")
    expect(page.locator("html")).to_have_css("--suit-diamonds", "#1557b8")


def test_a_dialog_closes_by_its_button_or_backdrop_but_not_by_a_click_inside(page):
    page.goto("/")
    add_to_main(
        page,
        '<button data-open="d">open</button><dialog id="d"><button data-close>x</button></dialog>',
    )
    dialog = page.locator("#d")
    page.click("[data-open=d]")
    dialog.click(position={"x": 8, "y": 8})
    expect(dialog).to_be_visible()
    page.mouse.click(2, 2)
    expect(dialog).to_be_hidden()
    page.click("[data-open=d]")
    page.click("#d [data-close]")
    expect(dialog).to_be_hidden()


def test_the_language_menu_closes_on_escape_and_keeps_the_page(page):
    page.goto("/rules/")
    page.click("#language-menu summary")
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="English")).to_be_hidden()
    page.keyboard.press("Enter")
    page.get_by_role("button", name="English").click()
    expect(page.locator("h1")).to_have_text("The rules of Zole")
