"""Orders, e-mails and the overview."""

import re
from dataclasses import replace
from datetime import UTC, datetime

import pytest
from fastapi.testclient import TestClient

from atelier_son.shop.contact import Contact
from atelier_son.shop.orders import Status
from atelier_son.store.conversations import conversations
from atelier_son.store.orders import insert_orders
from atelier_son.store.outbox import Purpose, State, add_errands
from atelier_son.store.statistics import record_turn
from tests.support.adviser import AtDesk, text_of

pytestmark = pytest.mark.every_database


@pytest.fixture
def camille(app, shop):
    """With no background work, so that the outbox stays as a test leaves it."""
    return AtDesk(TestClient(app), shop)


def order_from(chat):
    for text in ("Ajoutez 2 casques Nova", "Je veux commander", "Je confirme"):
        chat.say(text)
    return chat.orders[-1]


def add_orders(shop, numbers, **changes):
    model = shop.store.orders.get("CMD-1001")
    with shop.store.database.transaction() as connection:
        insert_orders(connection, [replace(model, number=number, **changes) for number in numbers])


def stock(shop):
    return shop.store.products.get(["CASQ-01"])["CASQ-01"].stock


def test_an_order_is_paid_shipped_and_delivered_and_tracking_shows_it_at_once(camille, chat):
    page = f"/commande?numero={order_from(chat).number}"
    assert "« Je confirme »" in camille.read(page)

    camille.post(page, status="payée")
    camille.post(page, status="expédiée", carrier="Colissimo", tracking="6A111")
    camille.post(page, status="expédiée", carrier="Colissimo", tracking="6A222")

    assert "6A222" in chat.say("Où en est ma commande CMD-1003 ?")
    assert "Corriger le suivi" in camille.read(page)
    camille.post(page, status="livrée")
    assert chat.orders[0].status is Status.DELIVERED


def test_cancelling_returns_the_stock_once_and_is_final(camille, chat, shop):
    before = stock(shop)
    page = f"/commande?numero={order_from(chat).number}"

    for _ in range(2):
        camille.post(page, status="annulée")
    refused = camille.post(page, status="expédiée")

    assert stock(shop) == before
    assert refused.status_code == 409
    assert "déjà annulée" in text_of(refused)


def test_orders_are_found_however_their_words_are_typed(camille, shop):
    add_orders(shop, ["WEB-77"], contact=Contact("Hélène Cœur-Joly", "h.joly@example.com", ""), tracking="8R123")
    add_orders(shop, ["WEB-78"], contact=Contact("Ольга", "", ""), status=Status.CANCELLED)

    def found(q, **query):
        return re.findall(r"WEB-\d+", camille.read("/commandes", q=q, **query))

    for typed in ("helene", "JOLY HÉLÈNE", "cœur", "coeur", "web77", " H.Joly@example.com ", "8r123"):
        assert found(typed) == ["WEB-77"], typed
    for typed in ("%", ".*", "(", "\\", "helene dupont"):
        assert found(typed) == [], typed
    assert found("Ольга") == found("web", etat="annulée") == ["WEB-78"]


def test_a_long_list_is_cut_into_pages_that_miss_nothing(camille, shop):
    numbers = [f"WEB-{serial}" for serial in range(60, 0, -1)]
    add_orders(shop, numbers)

    first, second = (camille.read("/commandes", q="web", page=page) for page in (1, 2))

    assert re.findall(r"WEB-\d+", first + second) == numbers
    assert "Page suivante" in first
    assert "Page suivante" not in second


def test_an_imported_order_has_a_page_whatever_its_number(camille, shop):
    add_orders(shop, ["#2026/7 & <b>"])

    link = re.search(r'href="/admin(/commande\?[^"]+)"', camille.client.get("/admin/commandes?q=2026").text)[1]

    assert "Commande #2026/7 & <b>" in camille.read(link)


def test_a_wrong_address_gets_a_page_that_says_so(camille):
    missing = ["/tickets/9", "/commande?numero=%00", "/envois/9"]
    invalid = ["/tickets/x", f"/tickets/{2**70}", "?page=0", "/commandes?etat=perdue", "/activite?au=9999-12-31"]

    for status, paths in ((404, missing), (422, invalid)):
        for path in paths:
            response = camille.client.get(f"/admin{path}")
            assert (response.status_code, "Retour aux tickets" in response.text) == (status, True), path


def queue(shop, purpose, **outcome):
    with shop.store.database.transaction() as connection:
        add_errands(connection, purpose, now=shop.clock(), order_number="CMD-1001")
    shop.store.outbox.save(replace(shop.store.outbox.get(1), **outcome))


def test_a_kept_email_can_be_read_and_is_not_passed_off_as_sent(camille, shop):
    queue(shop, Purpose.ORDER_RECEIPT, state=State.KEPT, subject="Votre commande", body="Bonjour <Marie>")

    assert "personne ne les reçoit" in camille.read("/envois")
    assert "Bonjour <Marie>" in camille.read("/envois/1")
    assert "Réessayer" not in camille.read("/envois/1")
    assert "échec" not in camille.read()


def test_a_lasting_failure_shows_on_every_page_until_it_is_tried_again(camille, shop):
    queue(shop, Purpose.OPEN_CHECKOUT, state=State.FAILED, error="Stripe ne répond pas.")

    assert "Envois échec" in camille.read()
    assert "Stripe ne répond pas." in camille.read("/envois")
    assert "Réessayer" in camille.read("/envois/1")

    assert "En attente" in text_of(camille.post("/envois/1"))
    assert "échec" not in camille.read()


def test_a_failure_that_cannot_be_mended_can_be_put_away(camille, shop):
    queue(shop, Purpose.ORDER_RECEIPT, state=State.FAILED, error="Adresse inconnue.")
    assert "Classer sans suite" in camille.read("/envois/1")

    assert "Adresse inconnue." in text_of(camille.post("/envois/1/classer"))
    assert "échec" not in camille.read()


def test_the_overview_counts_what_the_assistant_did(camille, open_chat):
    order_from(open_chat())
    camille.post(f"/commande?numero={order_from(open_chat()).number}", status="annulée")
    open_chat().say("Je veux parler à un conseiller")
    silent = open_chat()
    with silent.store.database.transaction() as connection:
        for usage in ((2, 1500), (1, 700)):
            record_turn(connection, silent.id, [], usage, datetime.now(UTC))

    page = camille.read("/activite")

    assert "Discussions 4 " in page
    assert "Commandes 1 178 €" in page
    assert "25 % 1 sur 4" in page
    assert "Appels au modèle 3 Jetons (tokens) : 2 200" in page


def test_what_was_missed_is_grouped_and_goes_with_its_conversation(camille, open_chat, shop):
    for text in ("Avez-vous des trottinettes ?", "avez-vous des TROTTINETTES", "zrglb qwxp"):
        open_chat().say(text)

    page = camille.read("/activite").lower()
    assert "trottinettes 2 fois" in page
    assert "zrglb qwxp 1 fois" in page

    shop.store.database.change(conversations.delete())
    assert camille.read("/activite").count("Rien sur cette période") == 2


def test_a_period_is_made_of_whole_days_in_french_time(camille, shop):
    for day, hour in ((1, 21), (1, 22), (2, 21), (2, 22)):
        shop.store.conversations.start(None, datetime(2026, 7, day, hour, tzinfo=UTC))

    assert "Discussions 2 " in camille.read("/activite", du="2026-07-02", au="2026-07-02")
    assert "Discussions 4 " in camille.read("/activite", du="2026-07-03", au="2026-07-01")
