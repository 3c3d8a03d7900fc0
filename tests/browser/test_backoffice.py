"""An adviser and a customer, each in their own browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, button, fill, say
from tests.support.adviser import PASSWORD, hire
from tests.support.serving import Server

MARKUP = "<img src=x onerror=\"throw new Error('ran')\">"
REFRESH_SOONER = "{ const wait = setTimeout; window.setTimeout = (task, ms) => wait(task, ms / 5); }"


@pytest.fixture
def server(browser, shop, folder):
    with Server(folder) as server:
        yield server


def sign_in(page, server):
    page.add_init_script(REFRESH_SOONER)
    page.goto(f"{server.url}/admin")
    fill(page, {"Identifiant": "camille", "Mot de passe": PASSWORD}, "Se connecter")
    expect(page.get_by_role("heading", name="Tickets")).to_be_visible()
    return page


def test_an_adviser_takes_over_and_hands_back_without_losing_a_draft(server, shop, open_page):
    hire(shop)
    adviser, customer = sign_in(open_page(), server), open_page(PHONE)
    draft, chat = adviser.get_by_label("Votre réponse"), customer.get_by_role("log")
    customer.goto(server.url)
    button(customer, "Ouvrir la discussion").click()
    say(customer, "Je veux parler à un conseiller", "TICKET-1")

    adviser.get_by_role("link", name="TICKET-1").click()  # It comes without a reload.
    draft.fill(f"Bonjour {MARKUP}")
    button(adviser, "Prendre la main").dblclick(delay=150)
    expect(chat).to_contain_text("Camille, du service client, a rejoint")
    say(customer, f"Mon casque grésille {MARKUP}", "grésille")
    expect(adviser.get_by_role("log")).to_contain_text(f"Mon casque grésille {MARKUP}")
    expect(draft).to_have_value(f"Bonjour {MARKUP}")

    draft.press("Control+Enter")
    expect(chat).to_contain_text(f"Bonjour {MARKUP}")
    expect(draft).to_have_value("")

    button(adviser, "Rendre la main").click()
    expect(chat).to_contain_text("Camille a quitté la conversation")
    say(customer, "Quel est le prix du casque Nova ?", "89")
    expect(adviser.get_by_role("log")).to_contain_text("89 €")

    draft.fill("Un dernier mot")
    adviser.context.clear_cookies()
    expect(adviser.get_by_text("Votre session a pris fin")).to_be_visible()
    sign_in(adviser.context.new_page(), server).close()
    expect(adviser.get_by_text("Votre session a pris fin")).to_be_hidden()
    button(adviser, "Envoyer").click()
    expect(chat).to_contain_text("Un dernier mot")

    button(adviser, "Clore le ticket").click()
    expect(chat).to_contain_text("a clos votre demande TICKET-1")
    expect(draft).to_be_hidden()
