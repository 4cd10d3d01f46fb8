"""A whole deal in the browsers that are not Chromium."""

import os
from pathlib import Path

from selenium.common import ElementClickInterceptedException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from games import tables
from games.engine import Action
from tests.support.tables import click, moves_of, pinned_deal, seated, session_key

DEAL = pinned_deal("lielais ends with 30")
ME = DEAL.declarer


def until(driver, check):
    passing = [ElementClickInterceptedException, StaleElementReferenceException]
    return WebDriverWait(driver, 30, 0.05, passing).until(lambda _: check())


def shown(driver, selector):
    """Wait until it is on show and nothing moves any more."""

    def find():
        found = driver.find_element(By.CSS_SELECTOR, selector)
        return found.is_displayed() and driver.execute_script(still) and found

    still = "return document.getAnimations().every((one) => one.playState !== 'running')"
    return until(driver, find)


def press(driver, selector):
    """WebDriver refuses a click while something covers the control, even for one frame."""
    until(driver, lambda: shown(driver, selector).click() is None)


def proportions(driver, selector):
    """A card's height over its width, or 0 if it is too small to read."""
    box = driver.execute_script(
        "return arguments[0].getBoundingClientRect()", shown(driver, selector)
    )
    return box["height"] / box["width"] if box["width"] > 40 else 0


def picture(driver, name):
    if folder := os.environ.get("TEST_SCREENSHOTS"):
        browser = "{browserName}-{browserVersion}".format(**driver.capabilities)
        driver.save_screenshot(Path(folder) / f"{browser}-{name}.png")


def test_a_deal_is_played_to_its_result(users, server, driver):
    table = seated(users, DEAL)
    driver.get(f"{server.url}/rules/")
    assert not driver.find_element(By.ID, "old-browser").is_displayed()
    driver.add_cookie({"name": "sessionid", "value": session_key(users[ME])})
    driver.add_cookie({"name": "django_language", "value": "lv"})
    driver.get(server.url + table.get_absolute_url())
    driver.execute_script("window.errors = []; onerror = (message) => errors.push(message)")
    shown(driver, "body[data-socket=open]")
    assert 1.3 < proportions(driver, "#hand .card") < 1.45

    for number, (seat, move) in enumerate(moves_of(DEAL), 1):
        if seat != ME:
            click(table, users[seat], "move", move)
            continue
        press(driver, f'[data-move="{move}"]')
        if move.action is Action.BURY:
            if move.value == DEAL.buried[0]:
                continue
            picture(driver, "burying")
            press(driver, "#bury:enabled")
        until(driver, lambda made=number: tables.load(table.pk).deal.move_count == made)

    assert tables.load(table.pk).deal == DEAL
    assert shown(driver, "#verdict").text.split() == ["Tu", "zaudē", "−6"]
    picture(driver, "result")
    press(driver, "#open-previous:enabled")
    assert 1.3 < proportions(driver, "#previous-cards .card") < 1.45
    picture(driver, "previous")
    press(driver, "#previous-dialog .close")
    press(driver, "#next-deal")
    until(driver, lambda: tables.load(table.pk).occupant(ME).ready)
    assert driver.execute_script("return errors") == []
