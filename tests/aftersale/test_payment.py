import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from decimal import Decimal
from itertools import permutations

import pytest

from atelier_son.aftersale.courier import deliver
from atelier_son.aftersale.payment import means_of_payment, open_checkout, receive_event
from atelier_son.shop.orders import Payment, Status
from atelier_son.store.outbox import CHECKOUT_CALLS, Purpose
from tests.support.aftersale import equip, later, link_in, order, stock
from tests.support.scripted import ScriptedLlm, call
from tests.support.stripe_stub import StripeStub, event, signed


@pytest.fixture
def placed(shop, stripe, chat):
    placed = order(chat)
    deliver(shop)
    return placed


def tell(shop, stripe, *what):
    for each in what:
        payload = event(stripe.session, each)
        receive_event(shop, payload, signed(payload)["Stripe-Signature"])
    return shop.store.orders.get("CMD-1003")


def letters(shop, purpose):
    return sum(errand.purpose is purpose for errand in shop.store.outbox.latest())


def test_by_default_the_shop_gives_its_own_instructions(chat):
    placed = order(chat)

    assert "par carte ou par PayPal" in chat.last.text
    assert "http" not in chat.last.text
    assert "en préparation" in chat.say(f"Où en est ma commande {placed.number} ?")


@pytest.mark.parametrize(
    ("currency", "amount"),
    [("XPF", 178), ("JPY", 178), ("TND", 178000), *((code, 17800) for code in ("EUR", "HUF", "TWD", "ISK", "UGX"))],
)
def test_the_session_is_for_the_exact_total(shop, stripe, chat, currency, amount):
    shop.config = shop.config.model_copy(update={"currency": currency})
    order(chat)
    deliver(shop)

    assert (stripe.session["amount_total"], stripe.session["currency"]) == (amount, currency.lower())
    assert tell(shop, stripe, "paid").status is Status.PAID


def test_the_total_includes_delivery_and_stripe_is_told_nothing_of_the_customer(shop, stripe, chat):
    order(chat, sku="ACC-02", quantity=1)
    deliver(shop)

    assert stripe.session["amount_total"] == 1250 + 490
    assert not any(detail in json.dumps(stripe.requests) for detail in ("demo@", "Client", "Lyon", "C-001"))


@pytest.mark.parametrize(
    ("currency", "total"),
    [("XPF", "1200.50"), ("ISK", "1200.50"), ("UGX", "9000.50"), ("EUR", "0.00"), ("EUR", "0.49")],
)
def test_a_total_that_stripe_cannot_charge_is_never_rounded(shop, stripe, currency, total):
    shop.config = shop.config.model_copy(update={"currency": currency})

    assert means_of_payment(shop, Decimal(total)) is Payment.ELSEWHERE


def test_an_order_is_confirmed_with_its_link_while_stripe_says_nothing(shop, chat):
    with StripeStub() as stripe:
        equip(shop, **stripe.settings)
        stripe.answering.clear()

        order(chat)

        assert (link_in(chat.last.text, "paiement"), stripe.sessions) == (
            link_in(chat.say("Où est CMD-1003 ?"), "paiement"),
            {},
        )
        assert "en attente de paiement" in chat.last.text


def test_no_model_ever_sees_the_link(shop, stripe, open_chat):
    model = ScriptedLlm()
    chat = open_chat(model)
    order(chat)
    signature = link_in(chat.last.text, "paiement").rpartition("=")[2]
    model.will(call("statut_livraison", numero_commande="CMD-1003"), "Voilà.")

    assert signature in chat.say("Où en est ma commande ?")
    chat.say("Merci")
    assert "CMD-1003" in json.dumps(model.requests)
    assert signature not in json.dumps([model.requests, chat.state]) + shop.audit_file.read_text()


@pytest.mark.parametrize("faults", [["lost"], ["error"], ["error", "lost", "lost"]])
def test_an_order_has_one_session_however_its_requests_fail(shop, stripe, chat, faults):
    stripe.faults = list(faults)
    order(chat)
    for _ in range(len(faults) + 1):
        deliver(shop)
        later(shop, timedelta(hours=1))

    assert shop.store.checkouts.session("CMD-1003").id == stripe.session["id"]


@pytest.mark.every_database
def test_requests_at_the_same_time_get_the_same_session(shop, stripe, chat):
    placed = order(chat)

    with ThreadPoolExecutor(4) as pool:
        urls = {session.url for session in pool.map(lambda _: open_checkout(shop, placed), range(4))}

    assert urls == {stripe.session["url"]}


def test_a_wrong_key_shows_as_a_lasting_failure(shop, stripe, chat):
    equip(shop, **stripe.settings | {"stripe_key": "sk_test_wrong"})
    order(chat)
    for _ in range(3):
        deliver(shop, CHECKOUT_CALLS)
        later(shop, timedelta(minutes=1))

    assert [errand.error for errand in shop.store.outbox.failing()] == ["Stripe refuse la clé (401)."]


@pytest.mark.every_database
def test_a_payment_counts_once_however_often_it_is_told(shop, stripe, placed):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: tell(shop, stripe, "paid"), range(4)))
    shop.store.fulfilment.set_status(placed.number, Status.SHIPPED, shop.clock())

    assert tell(shop, stripe, "paid", "expired").status is Status.SHIPPED
    assert (letters(shop, Purpose.PAYMENT_RECEIPT), letters(shop, Purpose.PAYMENT_ALERT)) == (1, 1)
    assert shop.store.tickets.all() == []


@pytest.mark.every_database
def test_an_expired_session_cancels_its_order_and_returns_the_stock_once(shop, stripe, placed):
    before = stock(shop)

    assert tell(shop, stripe, "expired", "expired").status is Status.CANCELLED
    assert (stock(shop), letters(shop, Purpose.CANCELLATION_NOTICE)) == (before + 2, 1)


def test_a_completed_session_is_not_paid_until_the_bank_says_so(shop, stripe, placed, chat):
    assert tell(shop, stripe, "debit started").standing == "en attente de paiement"
    assert "http" not in chat.say("Où est CMD-1003 ?")


@pytest.mark.parametrize(
    ("events", "status"),
    [
        (events, status)
        for last, status in (("debit succeeded", Status.PAID), ("debit failed", Status.CANCELLED))
        for events in permutations(("debit started", last))
    ],
)
def test_the_order_of_events_does_not_matter(shop, stripe, placed, events, status):
    assert tell(shop, stripe, *events).status is status


@pytest.mark.parametrize("status", [Status.CANCELLED, Status.PAID])
def test_settling_an_order_by_hand_closes_its_session(shop, stripe, placed, status):
    shop.store.fulfilment.set_status(placed.number, status, shop.clock())
    deliver(shop)
    before = stock(shop)

    assert stripe.session["status"] == "expired"
    assert (tell(shop, stripe, "expired").status, stock(shop), shop.store.tickets.all()) == (status, before, [])


def test_a_withdrawal_closes_the_session_and_a_late_payment_goes_to_a_person(shop, stripe, placed):
    shop.store.fulfilment.withdraw(placed.number, "Rétractation", shop.clock())
    deliver(shop)
    assert stripe.session["status"] == "expired"

    tell(shop, stripe, "paid")
    assert "remboursez" in shop.store.tickets.all()[0].reason


@pytest.mark.parametrize(
    ("status", "told", "reason"),
    [
        (Status.CANCELLED, "paid", "remboursez"),
        (Status.PAID, "paid", "deux fois"),
        (Status.SHIPPED, "expired", "pas reçu"),
    ],
)
def test_money_that_does_not_fit_the_order_goes_to_a_person(shop, stripe, placed, status, told, reason):
    shop.store.fulfilment.set_status(placed.number, status, shop.clock())
    before = stock(shop)

    assert (tell(shop, stripe, told, told).status, stock(shop)) == (status, before)
    [ticket] = shop.store.tickets.all()
    assert reason in ticket.reason
    assert placed.number in ticket.reason
