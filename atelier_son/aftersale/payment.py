"""Stripe Checkout: one session for each order, and the signed events that say how it ended."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from typing import TYPE_CHECKING

from pydantic import BaseModel, ValidationError

from atelier_son.aftersale.errors import FailedForGood, TryAgain
from atelier_son.aftersale.links import Page, link, signature
from atelier_son.folder import Shop
from atelier_son.replies import errands as replies
from atelier_son.shop.orders import Order, Payment
from atelier_son.store.checkouts import Session

if TYPE_CHECKING:
    from stripe.checkout import SessionService

logger = logging.getLogger(__name__)

_TIMEOUT_SECONDS = 8
_SMALLEST_AMOUNT = 50
# From docs.stripe.com/currencies, which is not ISO's list: ISK and UGX are sent in hundredths, yet must be whole.
_DECIMALS = dict.fromkeys("BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF".split(), 0)
_DECIMALS |= dict.fromkeys(("BHD", "JOD", "KWD", "OMR", "TND"), 3)
_WHOLE_ONLY = ("ISK", "UGX")
# By the type of an event and the `payment_status` of its session.
_OUTCOMES = {
    ("checkout.session.completed", "paid"): Payment.RECEIVED,
    ("checkout.session.completed", "unpaid"): Payment.PROCESSING,
    ("checkout.session.async_payment_succeeded", "paid"): Payment.RECEIVED,
    ("checkout.session.async_payment_failed", "unpaid"): Payment.FAILED,
    ("checkout.session.expired", "unpaid"): Payment.FAILED,
}


class Forged(Exception):
    """A webhook that Stripe did not sign in the last few minutes."""


class _Object(BaseModel):
    id: str
    payment_status: str
    amount_total: int
    currency: str


class _Data(BaseModel):
    object: _Object


class _Event(BaseModel):
    type: str
    data: _Data


def means_of_payment(shop: Shop, total: Decimal) -> Payment:
    """A total that Stripe cannot charge exactly is paid by the shop's own means."""
    currency = shop.config.currency
    amount, step = _amount(total, currency), 100 if currency in _WHOLE_ONLY else 1
    is_chargeable = amount % step == 0 and amount >= _SMALLEST_AMOUNT
    return Payment.AWAITED if shop.services.stripe_key and is_chargeable else Payment.ELSEWHERE


def open_checkout(shop: Shop, order: Order) -> Session:
    """The order's session. The outbox asks for it at once, and the payment page if the customer gets there first."""
    checkouts = shop.store.checkouts
    if known := checkouts.session(order.number):
        return known
    amount, currency = int(_amount(order.quote.total, shop.config.currency)), shop.config.currency.lower()
    refusals = checkouts.refusals(order.number)
    # The signature tells this order from one with the same number in another shop of the same Stripe account.
    key = f"{signature(shop, Page.PAYMENT_RETURN, order)}-{order.placed_at.timestamp()}-{refusals}"
    name = replies.checkout_label(order, shop.config)
    with _stripe(shop) as sessions:
        import stripe

        try:
            created = sessions.create(
                {
                    "mode": "payment",
                    "locale": "fr",
                    "client_reference_id": order.number,
                    "line_items": [
                        {
                            "quantity": 1,
                            "price_data": {"currency": currency, "unit_amount": amount, "product_data": {"name": name}},
                        }
                    ],
                    "adaptive_pricing": {"enabled": False},  # The customer agreed to this total, in this currency.
                    "payment_intent_data": {"description": name},
                    "success_url": link(shop, Page.PAYMENT_RETURN, order),
                },
                {"idempotency_key": key},
            )
        except stripe.StripeError as error:
            # Stripe repeats an error to the same key for a day. A conflict only means that another try is running.
            if error.http_status not in (None, 409):
                checkouts.count_refusal(order.number, refusals)
            raise
    return checkouts.keep(order.number, Session(created.id, str(created.url), amount, currency))


def close_checkout(shop: Shop, order: Order) -> None:
    """Stops the customer from paying an order that was cancelled, withdrawn from, or paid by other means."""
    if session := shop.store.checkouts.session(order.number):
        with suppress(FailedForGood), _stripe(shop) as sessions:  # Refused when the session is no longer open.
            sessions.expire(session.id)


def receive_event(shop: Shop, payload: bytes, header: str | None) -> None:
    """Stripe repeats events, sends them in any order, and sends those of the account's other sales too."""
    import stripe

    secret = shop.services.stripe_webhook_secret
    try:
        tolerance = stripe.Webhook.DEFAULT_TOLERANCE
        stripe.WebhookSignature.verify_header(payload, header, secret.get_secret_value() if secret else None, tolerance)
    except (stripe.SignatureVerificationError, UnicodeError, TypeError):
        raise Forged from None
    try:
        event = _Event.model_validate_json(payload)
    except ValidationError:
        return
    told = event.data.object
    outcome = _OUTCOMES.get((event.type, told.payment_status))
    number = shop.store.checkouts.order_number(told.id)
    if outcome is None or number is None:
        return
    session = shop.store.checkouts.session(number)
    if session is None or (told.amount_total, told.currency) != (session.amount, session.currency):
        logger.error("Stripe's event for order %s has another amount or currency, and is ignored", number)
        return
    shop.store.checkouts.settle(number, outcome, shop.clock(), replies.payment_problem)


def _amount(total: Decimal, currency: str) -> Decimal:
    return total.scaleb(_DECIMALS.get(currency, 2))


@contextmanager
def _stripe(shop: Shop) -> Iterator["SessionService"]:
    import stripe

    if not shop.services.stripe_key:
        raise FailedForGood(replies.NO_STRIPE_KEY)
    http = stripe.RequestsClient(timeout=_TIMEOUT_SECONDS)
    key, base = shop.services.stripe_key.get_secret_value(), shop.services.stripe_api_base
    client = stripe.StripeClient(key, base_addresses={"api": base}, http_client=http, max_network_retries=0)
    try:
        yield client.v1.checkout.sessions
    except stripe.StripeError as error:
        failure = FailedForGood if isinstance(error, stripe.InvalidRequestError) else TryAgain
        raise failure(replies.stripe_failed(error.http_status, error.code)) from error
    finally:
        http.close()  # type: ignore[no-untyped-call]
