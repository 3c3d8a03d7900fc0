"""One order, from the chat to its withdrawal, with a real mail server and Stripe's SDK on loopback."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_accessible, fill, say
from tests.support.adviser import PASSWORD, hire
from tests.support.aftersale import GUEST, link_in, stock
from tests.support.mailbox import MERCHANT, Mailbox
from tests.support.serving import Server
from tests.support.stripe_stub import StripeStub


@pytest.fixture
def services(browser, shop, folder):
    hire(shop)
    with Mailbox() as mailbox, StripeStub() as stripe, Server(folder, **mailbox.settings, **stripe.settings) as server:
        stripe.webhook_url = f"{server.url}/webhooks/stripe"
        yield server, mailbox, stripe


def follow(page, path):
    with page.context.expect_page() as opened:
        page.get_by_role("log").get_by_role("link", name=path).last.click()
    return opened.value


def test_an_order_is_mailed_paid_shipped_tracked_and_withdrawn(shop, services, open_page):
    server, mailbox, stripe = services
    before = stock(shop)

    chat = open_page(PHONE)
    chat.goto(server.url)
    chat.get_by_role("button", name="Ouvrir la discussion").click()
    say(chat, "Ajoutez 2 casques Nova", "J'ai ajouté")
    say(chat, "Je veux commander", "il me faut")
    address = {"Adresse": "12 rue des Glycines", "Code postal": "44000", "Ville": "Nantes"}
    fill(chat, {"Prénom et nom": GUEST.name, "E-mail": GUEST.email, **address}, "Voir le récapitulatif")
    chat.get_by_role("button", name="Je confirme ma commande avec obligation de paiement").click()
    expect(chat.get_by_role("log")).to_contain_text("CMD-1003 est enregistrée")

    receipt = mailbox.wait_for(GUEST.email, "Votre commande CMD-1003")
    assert "178 € TTC" in receipt
    assert stock(shop) == before - 2

    checkout = follow(chat, "/paiement")
    expect(checkout.get_by_text("17800 eur")).to_be_visible()
    assert checkout.url == stripe.session["url"]
    checkout.get_by_role("button", name="Payer").click()
    expect(checkout.get_by_text("Votre commande est payée")).to_be_visible()
    assert_accessible(checkout)
    mailbox.wait_for(GUEST.email, "Paiement reçu")

    office = open_page()
    office.goto(link_in(mailbox.wait_for(MERCHANT, "Paiement reçu"), "admin"))
    fill(office, {"Identifiant": "camille", "Mot de passe": PASSWORD}, "Se connecter")
    fill(office, {"Transporteur": "Colissimo", "Numéro de suivi": "6A123"}, "Marquer comme expédiée")
    assert "6A123" in mailbox.wait_for(GUEST.email, "expédiée")
    say(chat, "Où est mon colis ?", "6A123")

    say(chat, "Je veux retourner ma commande", "Renoncer au contrat ici")
    withdrawal = follow(chat, "/retractation")
    assert_accessible(withdrawal)
    proof = {"Numéro de commande": "1003", "E-mail utilisé pour la commande": GUEST.email}
    fill(withdrawal, proof, "Retrouver ma commande")
    expect(withdrawal).to_have_url(link_in(receipt, "retractation"))
    assert_accessible(withdrawal)
    withdrawal.get_by_role("button", name="Confirmer la rétractation").click()
    expect(withdrawal.get_by_role("status")).to_contain_text("Nous avons reçu votre rétractation le")

    assert "heure de Paris" in mailbox.wait_for(GUEST.email, "Accusé de réception")
    office.goto(link_in(mailbox.wait_for(MERCHANT, "TICKET-2"), "admin"))
    expect(office.get_by_text("Rétractation de la commande CMD-1003").first).to_be_visible()
    assert len(mailbox.to(GUEST.email)) == 4
