"""A real table's sheet and the desk's grid in the browsers that are not Chromium."""

import time

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from tests.browser.test_tournaments import DOUBLE_TAP_MS
from tests.engines.test_a_deal import press, shown, until
from tests.support.tables import logged_in, session_key
from tests.tournaments.steps import NAMES, desk_step, fresh, held, url


def test_taps_wait_through_a_reload_and_totals_are_typed(users, server, driver):
    desk = logged_in(users[0])
    desk_step(desk, tournament := held(desk, NAMES[:7]), "start")
    kept, typed = tournament.tables.all()
    driver.get(server.url + kept.sheet.get_absolute_url())
    driver.execute_script("window.fetch = () => Promise.reject(new TypeError('No signal'))")
    for seat in (1, 2):
        for key in (f"label > [name=who][value='{seat}']", "[value=zole]"):
            driver.find_element(By.CSS_SELECTOR, key).find_element(By.XPATH, "..").click()
        press(driver, "[value='zole won plain']")
        time.sleep(DOUBLE_TAP_MS / 1000)
    shown(driver, "#sheet-over-unsent")
    assert not fresh(kept).deals_played
    driver.refresh()
    shown(driver, "#sheet-over")
    assert fresh(kept).points == [-10, 10, 10, -10]

    driver.add_cookie({"name": "sessionid", "value": session_key(users[0]), "path": "/"})
    driver.get(server.url + url("grid", tournament, 1))
    until(driver, lambda: driver.switch_to.active_element.get_attribute("name") == "seat0")
    for points in ("4", "1", "-5"):
        driver.switch_to.active_element.send_keys(points, Keys.ENTER)
    until(driver, lambda: fresh(typed).points == [4, 1, -5])
