"""The way to Stripe's page, the way back, and Stripe's webhook."""

import asyncio
import logging
from typing import Annotated

from fastapi import APIRouter, Header, Request, Response
from fastapi.responses import RedirectResponse

from atelier_son.aftersale import payment
from atelier_son.aftersale.errors import FailedForGood, TryAgain
from atelier_son.aftersale.links import Page, order_of, payment_link
from atelier_son.server.context import CurrentShop, page

logger = logging.getLogger(__name__)
router = APIRouter()

_TEMPLATE = "aftersale/payment.html"


@router.get(Page.PAYMENT)
def pay(request: Request, shop: CurrentShop, commande: str = "", cle: str = "") -> Response:
    order = order_of(shop, Page.PAYMENT, commande, cle)
    if order is None:
        return page(request, "aftersale/bad_link.html", status_code=404)
    if not payment_link(shop, order):
        return page(request, _TEMPLATE, order=order, step="closed")
    try:
        return RedirectResponse(payment.open_checkout(shop, order).url, 303)
    except (TryAgain, FailedForGood) as error:
        logger.warning("No payment page for order %s: %s", order.number, error)
        return page(request, _TEMPLATE, status_code=503, order=order, step="unavailable")


@router.get(Page.PAYMENT_RETURN)
def come_back(request: Request, shop: CurrentShop, commande: str = "", cle: str = "") -> Response:
    """Coming here proves nothing: only the webhook marks an order paid."""
    if order := order_of(shop, Page.PAYMENT_RETURN, commande, cle):
        return page(request, _TEMPLATE, order=order, step="back")
    return page(request, "aftersale/bad_link.html", status_code=404)


@router.post("/webhooks/stripe")
async def webhook(
    request: Request, shop: CurrentShop, stripe_signature: Annotated[str | None, Header()] = None
) -> Response:
    try:
        await asyncio.to_thread(payment.receive_event, shop, await request.body(), stripe_signature)
    except payment.Forged:
        logger.warning("A webhook was refused. If it was Stripe's, check ATELIER_SON_STRIPE_WEBHOOK_SECRET.")
        return Response(status_code=400)
    return Response()
