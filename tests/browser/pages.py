"""What a person does on a page."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


def button(page, name):
    return page.get_by_role("button", name=name)


def log(page):
    return page.get_by_role("log")


def say(page, text, answer):
    page.get_by_role("textbox", name="Votre message").fill(text)
    page.keyboard.press("Enter")
    expect(log(page)).to_contain_text(answer)


def fill(page, values, submit=None):
    for label, value in values.items():
        page.get_by_label(label, exact=True).fill(value)
    if submit:
        button(page, submit).click()


def assert_accessible(page):
    results = Axe().run(page)
    assert results.violations_count == 0, results.generate_report()
