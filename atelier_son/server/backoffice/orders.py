"""Orders: finding one, and moving it on."""

from functools import partial
from typing import Annotated, Literal

from fastapi import Form, Response

from atelier_son.server.backoffice.pages import Line, Listing, PageNumber, found, page_router, redirect, url
from atelier_son.server.backoffice.sessions import SignedIn, Submitted, Visit
from atelier_son.shop.orders import Order, Status
from atelier_son.store.fulfilment import NotAllowed

router = page_router()

Field = Annotated[Line, Form()]


@router.get("/commandes")
def orders(visit: SignedIn, q: Line = "", etat: Status | Literal[""] = "", page: PageNumber = 1) -> Response:
    listing = Listing.fetch(page, partial(visit.shop.store.order_book.search, q, etat or None))
    return visit.page("orders.html", listing=listing, typed=q, chosen=etat, Status=Status)


# An imported order's number may hold any character, so it is no part of the path.
@router.get("/commande")
def order(visit: SignedIn, numero: Line) -> Response:
    return _order_page(visit, found(visit.request, visit.shop.store.orders.get(numero)))


@router.post("/commande")
def set_status(
    visit: Submitted, numero: Line, status: Annotated[Status, Form()], carrier: Field = "", tracking: Field = ""
) -> Response:
    shop = visit.shop
    outcome = shop.store.fulfilment.set_status(numero, status, shop.clock(), carrier=carrier, tracking=tracking)
    if isinstance(outcome, NotAllowed):
        error = f"Cette commande est déjà {outcome.order.status} : elle ne peut pas devenir « {status} »."
        return _order_page(visit, outcome.order, error=error, status_code=409)
    return redirect(url("/commande", numero=found(visit.request, outcome).number))


def _order_page(visit: Visit, order: Order, *, error: str = "", status_code: int = 200) -> Response:
    store = visit.shop.store
    recap, consent = store.order_book.proof(order.number)
    return visit.page(
        "order.html",
        status_code=status_code,
        error=error,
        order=order,
        recap=recap,
        consent=consent,
        errands=store.outbox.latest(order_number=order.number),
        Status=Status,
    )
