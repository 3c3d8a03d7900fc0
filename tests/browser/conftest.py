"""Real Chromium, against a real server."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import DESKTOP
from tests.support.serving import PATIENCE

expect.set_options(timeout=PATIENCE * 1000)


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
        profiles[-1].set_default_timeout(PATIENCE * 1000)
        page = profiles[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield open_page
    for profile in profiles:
        profile.close()
    assert errors == []
