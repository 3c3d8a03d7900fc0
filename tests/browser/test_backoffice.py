"""An adviser and a customer, each in their own browser."""

import re

import httpx
from playwright.sync_api import expect

from tests.browser.conftest import DESKTOP, PHONE, assert_accessible
from tests.support.adviser import PASSWORD, hire
from tests.support.serving import Server
from tests.support.visitor import Visitor

MARKUP = "<img src=x onerror=\"throw new Error('ran')\">"
PAGES = ["", "/tickets/1", "/commandes", "/commande?numero=CMD-1003", "/envois", "/envois/1", "/activite", "/connexion"]


def sign_in(page, server):
    page.goto(f"{server.url}/admin")
    page.get_by_label("Identifiant").fill("camille")
    page.get_by_label("Mot de passe").fill(PASSWORD)
    press(page, "Se connecter")
    expect(page.get_by_role("heading", name="Tickets")).to_be_visible()
    return page


def press(page, name):
    page.get_by_role("button", name=name).click()


def write(customer, text):
    customer.get_by_role("textbox", name="Votre message").fill(text)
    customer.get_by_role("textbox", name="Votre message").press("Enter")


def test_an_adviser_takes_over_and_hands_back_without_losing_a_draft(server, shop, open_page):
    hire(shop)
    adviser, customer = sign_in(open_page(), server), open_page(PHONE)
    draft, chat = adviser.get_by_label("Votre réponse"), customer.get_by_role("log")
    customer.goto(server.url)
    press(customer, "Ouvrir la discussion")
    write(customer, "Je veux parler à un conseiller")

    adviser.get_by_role("link", name="TICKET-1").click()  # It comes without a reload.
    draft.fill(f"Bonjour {MARKUP}")
    adviser.get_by_role("button", name="Prendre la main").dblclick(delay=150)
    expect(chat).to_contain_text("Camille, du service client, a rejoint")
    write(customer, f"Mon casque grésille {MARKUP}")
    expect(adviser.get_by_role("log")).to_contain_text(f"Mon casque grésille {MARKUP}")
    expect(draft).to_have_value(f"Bonjour {MARKUP}")

    draft.press("Control+Enter")
    expect(chat).to_contain_text(f"Bonjour {MARKUP}")
    expect(draft).to_have_value("")

    press(adviser, "Rendre la main")
    expect(chat).to_contain_text("Camille a quitté la conversation")
    write(customer, "Quel est le prix du casque Nova ?")
    expect(adviser.get_by_role("log")).to_contain_text("89 €")

    draft.fill("Un dernier mot")
    adviser.context.clear_cookies()
    expect(adviser.get_by_text("Votre session a pris fin")).to_be_visible()
    sign_in(adviser.context.new_page(), server).close()
    expect(adviser.get_by_text("Votre session a pris fin")).to_be_hidden()
    press(adviser, "Envoyer")
    expect(chat).to_contain_text("Un dernier mot")

    press(adviser, "Clore le ticket")
    expect(chat).to_contain_text("a clos votre demande TICKET-1")
    expect(draft).to_be_hidden()


def test_the_demos_link_opens_pages_that_are_accessible_and_fit_a_phone(open_page):
    with Server() as server, httpx.Client(base_url=server.url, trust_env=False, timeout=60) as client:
        customer = Visitor(client)
        customer.reach_recap()
        for text in (
            "Je confirme",
            "Avez-vous des trottinettes ?",
            "Ajoutez un casque Nova",
            "Je veux un remboursement",
        ):
            customer.say(text)
        page = open_page(DESKTOP)
        page.goto(re.search(r"http\S+/admin/demo\S+", server.output)[0])

        page.goto(f"{server.url}/admin/commande?numero=CMD-1003")
        page.get_by_label("Transporteur").fill("Colissimo")
        page.get_by_label("Numéro de suivi").fill("6A123")
        press(page, "Marquer comme expédiée")
        expect(page.get_by_text("Colis : Colissimo 6A123")).to_be_visible()

        page.set_viewport_size(PHONE["viewport"])
        for path in PAGES:
            assert page.goto(f"{server.url}/admin{path}").ok
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
            assert_accessible(page)
