"""Forms on a slow line and after a refusal, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from accounts.models import User
from tests.support.audits import assert_accessible
from tests.support.pages import button
from tests.support.tables import PASSWORD, seated
from tournaments.models import Tournament


def sign_up(new_page, users):
    page = new_page(None, 390, 664)
    page.goto("/accounts/signup/")
    for name, text in {"username": "Zane", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.locator(f"[name={name}]").fill(text)
    return page, button(page, "Izveidot kontu"), User.objects.filter(username="Zane")


def play_now(new_page, users):
    page = new_page(None, 390, 664)
    page.goto("/")
    return page, button(page, "Spēlēt uzreiz"), User.objects.filter(is_guest=True)


def new_tournament(new_page, users):
    page = new_page(users[0], 390, 664)
    page.goto("/tournaments/new/")
    page.locator("main [name=name]").fill("Vakara zole")
    return page, button(page, "Izveidot turnīru"), Tournament.objects.filter(name="Vakara zole")


@pytest.mark.parametrize("fill", [sign_up, play_now, new_tournament])
def test_a_form_acts_once_after_a_double_tap_and_a_lost_answer(fill, new_page, users):
    page, submit, made = fill(new_page, users)
    sent, first_page = [], page.url

    def lose_the_answer(route):
        sent.append(route.request.post_data)
        cookies = page.context.cookies()
        route.fetch(max_redirects=0)
        page.context.clear_cookies()
        page.context.add_cookies(cookies)
        # The page stays as it is.
        route.fulfill(status=204)

    page.clock.install()
    page.route("**/*", lambda r: lose_the_answer(r) if r.request.method == "POST" else r.fallback())
    with page.expect_response(lambda response: response.status == 204):
        submit.evaluate("button => { button.click(); setTimeout(() => button.click(), 300); }")
    page.clock.run_for(1000)
    expect(submit).to_have_attribute("aria-busy", "true")
    assert (len(sent), made.count()) == (1, 1)
    page.unroute("**/*")
    page.clock.run_for(8000)
    submit.click()
    expect(page).not_to_have_url(first_page)
    expect(page.locator("#bell, #hand").first).to_be_attached()
    assert made.count() == 1


def test_a_step_back_and_a_second_tap_after_arriving_act_again(new_page, users):
    page, submit, made = new_tournament(new_page, users)
    for _ in range(2):
        page.locator("main [name=name]").fill("Vakara zole")
        submit.click()
        page.wait_for_url(re.compile("/tournament/"))
        page.go_back()
    assert made.count() == 2


def test_a_refusal_is_in_view_and_outlives_a_change_of_language(new_page, users):
    table, page = seated(users[:1], private=True, rated=False), new_page(None, 320, 300)
    page.goto(table.get_absolute_url())
    page.locator("[name=name]").fill("?!")
    page.locator("#join-as-guest").click()
    expect(page.locator(".errorlist")).to_be_in_viewport(ratio=1)
    assert page.evaluate("scrollY") > 0
    page.locator("#language-menu summary").click()
    button(page, "English").click()
    expect(page).to_have_url(table.get_absolute_url())
    expect(page.locator("html")).to_have_attribute("lang", "en")


def test_the_questions_before_a_table_or_a_guest_is_lost(new_page, users):
    seated(users[:1], private=True, rated=False)
    host = new_page(users[0], 390, 664)
    host.goto("/lobby/")
    host.locator("#quick-game").click()
    expect(host.locator("h1")).to_have_text("Vai slēgt tavu galdu?")
    assert_accessible(host, "closing a table")
    button(host, "Slēgt un iet").click()
    expect(host.locator("#hand")).to_be_attached()
    guest = new_page(User.objects.create_user("Viesis1234", is_guest=True), 390, 664)
    guest.goto("/rules/")
    guest.get_by_role("link", name="Mans").click()
    guest.get_by_role("link", name="Iziet").click()
    assert_accessible(guest, "a guest logging out")
    button(guest, "Iziet uz visiem laikiem").click()
    expect(guest.get_by_role("link", name="Ieiet")).to_be_visible()
    expect(guest.locator("#bell")).to_have_count(0)
