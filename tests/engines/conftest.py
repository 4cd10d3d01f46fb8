"""Firefox and WebKit, driven by Selenium: Playwright drives only its own builds of them."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.support.programs import missing, require
from tests.support.servers import ROOT

# Where .ci/run puts geckodriver and the oldest supported Firefox, which Debian lacks.
DOWNLOADS = ROOT / ".cache" / "firefox" / "bin"
os.environ["SE_OFFLINE"] = "true"


def downloaded(name):
    if not (path := DOWNLOADS / name).exists():
        missing(f"{name} is not installed. Run .ci/install-browsers as root.")
    return str(path)


@contextmanager
def firefox(program):
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(downloaded("geckodriver"))) as driver:
        yield driver


@contextmanager
def display():
    """A screen for WebKit, which has no headless mode. Xvfb picks a free number."""
    command = [require("Xvfb", package="xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def webkit():
    program = require("WebKitWebDriver", package="webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with display() as screen:
        service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": screen})
        driver = webdriver.WebKitGTK(options, service)
        try:
            yield driver
        finally:
            driver.quit()


BROWSERS = {
    "firefox": lambda: firefox(require("firefox-esr", "firefox", package="firefox-esr")),
    "firefox-115": lambda: firefox(downloaded("FirefoxApp/firefox")),
    "webkit": webkit,
}


@pytest.fixture(params=BROWSERS)
def driver(request):
    with BROWSERS[request.param]() as driver:
        driver.set_page_load_timeout(60)
        driver.set_window_size(1200, 900)
        yield driver
