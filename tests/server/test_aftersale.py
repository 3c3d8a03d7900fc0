from html import unescape

import pytest
from fastapi.testclient import TestClient

from atelier_son.aftersale import courier
from atelier_son.aftersale.courier import deliver
from atelier_son.aftersale.links import Page, signed_path
from atelier_son.aftersale.lookup import MISSES_AN_HOUR
from atelier_son.shop.orders import Status
from atelier_son.store.orders import orders
from atelier_son.store.outbox import Purpose, outbox
from tests.support.aftersale import CUSTOMER, PUBLIC_URL, equip, link_in, order
from tests.support.mailbox import Mailbox
from tests.support.serving import Server
from tests.support.stripe_stub import StripeStub, event, signed
from tests.support.visitor import Visitor


@pytest.fixture
def stripe(shop, monkeypatch):
    monkeypatch.setattr(courier, "wake", lambda shop: None)
    with StripeStub() as stripe:
        equip(shop, **stripe.settings)
        yield stripe


@pytest.fixture
def payment_path(stripe, chat):
    order(chat)
    return link_in(chat.last.text, "paiement").removeprefix(PUBLIC_URL)


@pytest.fixture
def withdrawal_path(shop):
    equip(shop)
    return signed_path(shop, Page.WITHDRAWAL, shop.store.orders.get("CMD-1001"))


@pytest.fixture
def visitor(app):
    """A client of a server whose background work does not run."""
    return TestClient(app, base_url="http://127.0.0.1", follow_redirects=False)


def notify(visitor, payload, headers=None):
    return visitor.post("/webhooks/stripe", content=payload, headers=signed(payload) if headers is None else headers)


def search(visitor, number, email):
    return visitor.post("/retractation/recherche", data={"numero": number, "email": email})


def test_the_link_leads_to_stripe_until_the_order_is_paid(shop, stripe, payment_path, visitor):
    assert visitor.get(payment_path).headers["location"] == stripe.session["url"]
    way_back = stripe.session["success_url"].removeprefix(PUBLIC_URL)
    assert "Nous attendons" in visitor.get(way_back).text
    assert shop.store.orders.get("CMD-1003").status is Status.PREPARING

    assert notify(visitor, event(stripe.session, "paid")).status_code == 200

    assert all("est payée" in visitor.get(path).text for path in (payment_path, way_back))


def test_while_stripe_is_down_the_link_says_so_and_stays_good(stripe, payment_path, visitor):
    stripe.faults = ["error"]

    assert "ce lien reste valable" in visitor.get(payment_path).text
    assert visitor.get(payment_path).headers["location"] == stripe.session["url"]


def test_a_forged_or_replayed_webhook_changes_nothing(shop, stripe, payment_path, visitor):
    visitor.get(payment_path)
    before = shop.store.orders.get("CMD-1003")
    paid = event(stripe.session, "paid")
    forgeries = [
        {},
        {"Stripe-Signature": "t=1,v1"},
        {"Stripe-Signature": "t=1,v1=é".encode("latin-1")},
        signed(paid, secret="whsec_other"),
        signed(paid, age=600),
        signed(event(stripe.session, "expired")),
    ]

    assert [notify(visitor, paid, headers).status_code for headers in forgeries] == [400] * len(forgeries)
    assert notify(visitor, b"\xff").status_code == 400
    assert shop.store.orders.get("CMD-1003") == before


@pytest.mark.parametrize("what", ["paid", "expired"])
def test_another_amount_currency_or_session_changes_nothing(shop, stripe, payment_path, visitor, what):
    visitor.get(payment_path)
    before = shop.store.orders.get("CMD-1003")
    changes = [{"amount_total": 100}, {"amount_total": None}, {"currency": "usd"}, {"id": "cs_test_other"}]
    payloads = [event(stripe.session, what, **change) for change in changes] + [b'{"type": "charge.updated"}']

    assert {notify(visitor, payload).status_code for payload in payloads} == {200}
    assert shop.store.orders.get("CMD-1003") == before


def test_a_shop_without_stripe_takes_no_webhook(visitor):
    assert notify(visitor, b"{}", signed(b"{}", secret="")).status_code == 400


def test_a_link_opens_one_page_for_one_order(shop, payment_path, withdrawal_path, visitor):
    paths = [
        withdrawal_path.replace("1001", "1000"),
        payment_path.replace("paiement", "retractation"),
        f"{withdrawal_path}é",
    ]

    assert {visitor.request(method, path).status_code for path in paths for method in ("GET", "POST")} == {404}
    assert shop.store.tickets.all() == []


@pytest.mark.every_database
def test_a_withdrawal_is_confirmed_then_dated_and_ticketed_once(shop, withdrawal_path, visitor):
    asked = visitor.get(withdrawal_path).text
    assert "Renoncer au contrat ici" in asked
    assert "Confirmer la rétractation" in asked
    assert shop.store.tickets.all() == []

    receipts = [visitor.post(withdrawal_path, follow_redirects=True).text for _ in range(2)]
    deliver(shop)

    assert receipts[0] == receipts[1]
    assert "Cette page est votre accusé" in receipts[0]
    [ticket] = shop.store.tickets.all()
    [letter] = [errand for errand in shop.store.outbox.latest() if errand.purpose is Purpose.WITHDRAWAL_RECEIPT]
    assert (ticket.customer_id, letter.recipient) == ("C-001", CUSTOMER)
    assert "CMD-1001" in ticket.reason
    assert all("(heure de Paris)" in text for text in (letter.body, receipts[0]))
    assert shop.store.orders.get("CMD-1001").status is Status.SHIPPED


def test_a_cancelled_order_has_nothing_to_withdraw_from(shop, withdrawal_path, visitor):
    shop.store.fulfilment.set_status("CMD-1001", Status.CANCELLED, shop.clock())

    assert "déjà annulée" in visitor.post(withdrawal_path, follow_redirects=True).text
    assert shop.store.tickets.all() == []


@pytest.mark.parametrize("number", ["CMD-1001", " cmd 1001 ", "#1001"])
def test_an_imported_order_is_found_by_its_number_and_email(withdrawal_path, visitor, number):
    assert search(visitor, number, f" {CUSTOMER.upper()} ").headers["location"] == withdrawal_path


@pytest.mark.every_database
def test_someone_elses_order_looks_like_an_unknown_one(withdrawal_path, visitor):
    numbers = ("CMD-1000", "CMD-9999", "CMD-\x00")
    pages = {search(visitor, number, CUSTOMER).text.replace(number, "") for number in numbers}

    assert len(pages) == 1
    assert "Aucune commande" in pages.pop()


def test_guessing_is_limited_and_the_link_still_works(withdrawal_path, visitor):
    for n in range(MISSES_AN_HOUR):
        search(visitor, "1001", f"essai{n}@example.org")

    assert search(visitor, "CMD-1001", CUSTOMER).status_code == 429
    assert visitor.get(withdrawal_path).status_code == 200


def test_what_people_wrote_stays_text(shop, withdrawal_path, visitor):
    markup = '"><script>alert(1)</script>'
    shop.store.database.change(orders.update().values(name=markup))

    for text in (visitor.get(withdrawal_path).text, search(visitor, markup, markup).text):
        assert markup not in text
        assert markup in unescape(text)


def test_a_letter_outlives_a_mail_server_that_is_down_and_a_killed_process(shop, folder):
    mailbox = Mailbox()
    with Server(folder, **mailbox.settings) as server, server.client() as client:
        customer = Visitor(client)
        customer.reach_recap()
        assert "CMD-1003" in customer.say("Je confirme")["reply"]
        server.kill()
        shop.store.database.change(outbox.update().values(due_at=shop.clock()))  # Time passes until the next try.

        with mailbox:
            server.start()

            assert "89 € TTC" in mailbox.wait_for(CUSTOMER, "CMD-1003")
