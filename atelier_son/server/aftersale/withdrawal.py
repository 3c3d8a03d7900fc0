"""The withdrawal pages: finding the order, confirming, and the receipt. A signed link is the only credential."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from atelier_son.aftersale.links import Page, order_of, signed_path
from atelier_son.aftersale.lookup import TooManyTries, find_order
from atelier_son.aftersale.mail import reaches_customer
from atelier_son.aftersale.withdrawal import withdraw
from atelier_son.replies.mail import dated, day
from atelier_son.server.context import ClientAddress, CurrentShop, page

router = APIRouter()

Field = Annotated[str, Form()]

_FORM = "aftersale/find_order.html"
_SEARCH = f"{Page.WITHDRAWAL}/recherche"


@router.get(Page.WITHDRAWAL)
def show(request: Request, shop: CurrentShop, commande: str = "", cle: str = "") -> Response:
    """Mail scanners open links, so opening this one changes nothing."""
    if not cle:
        return page(request, _FORM, number=commande, email="", problem=None)
    order = order_of(shop, Page.WITHDRAWAL, commande, cle)
    if order is None:
        return _bad_link(request, commande)
    is_mailed = reaches_customer(shop, order)
    return page(request, "aftersale/withdrawal.html", order=order, is_mailed=is_mailed, dated=dated, day=day)


@router.post(_SEARCH)
def search(
    request: Request, shop: CurrentShop, address: ClientAddress, numero: Field = "", email: Field = ""
) -> Response:
    match find_order(shop, numero, email, asker=address):
        case TooManyTries():
            return page(request, _FORM, status_code=429, number=numero, email=email, problem="tries")
        case None:
            return page(request, _FORM, status_code=404, number=numero, email=email, problem="unknown")
        case order:
            return RedirectResponse(signed_path(shop, Page.WITHDRAWAL, order), 303)


@router.post(Page.WITHDRAWAL)
def confirm(request: Request, shop: CurrentShop, commande: str = "", cle: str = "") -> Response:
    order = order_of(shop, Page.WITHDRAWAL, commande, cle)
    if order is None:
        return _bad_link(request, commande)
    withdraw(shop, order)
    return RedirectResponse(signed_path(shop, Page.WITHDRAWAL, order), 303)


def _bad_link(request: Request, number: str) -> Response:
    return page(request, _FORM, status_code=404, number=number, email="", problem="link")
