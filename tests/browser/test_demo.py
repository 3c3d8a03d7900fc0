"""`atelier-son serve` with no shop: the storefront, and the link into the back office."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_accessible, button, fill, log
from tests.support.serving import Server
from tests.support.visitor import Visitor

PAGES = ["", "/tickets/1", "/commandes", "/commande?numero=CMD-1003", "/envois", "/envois/1", "/activite", "/connexion"]


@pytest.fixture(scope="module")
def demo(browser):
    with Server() as server:
        yield server


def test_the_storefront_talks_to_the_chat(demo, open_page):
    page = open_page()
    page.goto(demo.url)
    button(page, "Ouvrir la discussion").wait_for()
    assert_accessible(page)

    button(page, "Où en est ma commande").click()

    expect(log(page)).to_contain_text("CMD-1001")


def test_the_printed_link_opens_pages_that_are_accessible_and_fit_a_phone(demo, open_page):
    with demo.client() as client:
        customer = Visitor(client)
        customer.reach_recap()
        for text in ("Je confirme", "Avez-vous des trottinettes ?", "Ajoutez un casque Nova", "Remboursez-moi"):
            customer.say(text)
    page = open_page()
    page.goto(re.search(r"http\S+/admin/demo\S+", demo.output)[0])

    page.goto(f"{demo.url}/admin/commande?numero=CMD-1003")
    fill(page, {"Transporteur": "Colissimo", "Numéro de suivi": "6A123"}, "Marquer comme expédiée")
    expect(page.get_by_text("Colis : Colissimo 6A123")).to_be_visible()

    page.set_viewport_size(PHONE["viewport"])
    for path in PAGES:
        assert page.goto(f"{demo.url}/admin{path}").ok
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        assert_accessible(page)
