"""Real Chromium, against a real server."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from tests.support.serving import Server

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}

expect.set_options(timeout=15_000)


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()


# Playwright runs an event loop in this thread while it is open, so it must close before other tests start theirs.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not chromium:
        pytest.skip("Chromium: put it on PATH to run the browser tests")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Opens a page in a browser profile of its own. A script's error on it fails the test."""
    profiles, errors = [], []

    def open_page(device=DESKTOP):
        profiles.append(browser.new_context(locale="fr-FR", reduced_motion="reduce", **device))
        page = profiles[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    for profile in profiles:
        profile.close()
    assert errors == []


@pytest.fixture
def server(browser, shop, folder, database_url):
    """Serves `shop`."""
    with Server(folder, database_url) as server:
        yield server
