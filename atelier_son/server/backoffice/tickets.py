"""The inbox, and the page of one ticket."""

from functools import partial
from typing import Annotated

from fastapi import Depends, Form, Request, Response

from atelier_son import desk
from atelier_son.desk import Refusal
from atelier_son.guards.cards import LONGEST_MESSAGE, screened
from atelier_son.replies import notices
from atelier_son.server.backoffice.pages import Id, Line, Listing, PageNumber, found, page_router, redirect, url
from atelier_son.server.backoffice.sessions import SignedIn, Submitted, Visit
from atelier_son.shop.contact import Contact
from atelier_son.shop.orders import quote
from atelier_son.store.inbox import Entry
from atelier_son.turn import State

router = page_router()

_REFUSALS = {
    Refusal.CLOSED: "Ce ticket est déjà clos.",
    Refusal.NO_CONVERSATION: "Ce ticket n'a pas de discussion où répondre.",
    Refusal.COLLEAGUE_HAS_IT: "Rien n'a été fait : quelqu'un d'autre a pris la main sur cette discussion.",
    Refusal.CUSTOMER_WROTE: "Le client vient d'écrire. Lisez son message avant de clore le ticket.",
    Refusal.TURN_UNDER_WAY: "L'assistant est en train de répondre. Réessayez dans un instant.",
}
_UNSENDABLE = {
    notices.MASKED_CARD: "Message non envoyé : il contient un numéro de carte bancaire. Retirez-le.",
    notices.MASKED_LONG: f"Message non envoyé : il dépasse {LONGEST_MESSAGE} caractères.",
    notices.EMPTY_MESSAGE: "Écrivez un message avant de l'envoyer.",
}


def _entry(request: Request, visit: SignedIn, ticket_id: Id) -> Entry:
    return found(request, visit.shop.store.inbox.get(ticket_id))


Current = Annotated[Entry, Depends(_entry)]
Draft = Annotated[str, Form()]
LastSeen = Annotated[Id, Form()]


@router.get("")
def inbox(visit: SignedIn, clos: bool = False, page: PageNumber = 1) -> Response:
    tickets = visit.shop.store.inbox
    listing = Listing.fetch(page, tickets.closed if clos else partial(tickets.open, visit.adviser))
    return visit.page("inbox.html", listing=listing, closed=clos)


@router.get("/tickets/{ticket_id}")
def ticket(visit: SignedIn, entry: Current, after: Id = 0) -> Response:
    """A page that is already open asks only for the messages `after` its last."""
    return _ticket_page(visit, entry, after=after)


@router.post("/tickets/{ticket_id}/prendre")
def take_over(visit: Submitted, entry: Current, instead_of: Annotated[Line, Form()] = "", text: Draft = "") -> Response:
    return _outcome(visit, entry, desk.take_over(visit.shop, entry.ticket, visit.adviser, instead_of=instead_of), text)


@router.post("/tickets/{ticket_id}/repondre")
def reply(visit: Submitted, entry: Current, last_seen: LastSeen, text: Draft = "") -> Response:
    message = screened(text.replace("\r\n", "\n"))
    if error := _UNSENDABLE.get(message):
        return _ticket_page(visit, entry, draft=text, error=error, status_code=422)
    return _outcome(
        visit, entry, desk.reply(visit.shop, entry.ticket, visit.adviser, message, last_seen=last_seen), text
    )


@router.post("/tickets/{ticket_id}/rendre")
def hand_back(visit: Submitted, entry: Current, text: Draft = "") -> Response:
    return _outcome(visit, entry, desk.hand_back(visit.shop, entry.ticket, visit.adviser), text)


@router.post("/tickets/{ticket_id}/clore")
def close(visit: Submitted, entry: Current, last_seen: LastSeen, text: Draft = "") -> Response:
    return _outcome(visit, entry, desk.close(visit.shop, entry.ticket, visit.adviser, last_seen=last_seen), text)


def _outcome(visit: Visit, entry: Entry, refusal: Refusal | None, draft: str) -> Response:
    if refusal is None:
        return redirect(url(f"/tickets/{entry.ticket.id}"))
    as_it_is_now = _entry(visit.request, visit, entry.ticket.id)
    return _ticket_page(visit, as_it_is_now, draft=draft, error=_REFUSALS[refusal], status_code=409)


def _ticket_page(
    visit: Visit, entry: Entry, *, after: int = 0, draft: str = "", error: str = "", status_code: int = 200
) -> Response:
    store, ticket = visit.shop.store, entry.ticket
    state = State.model_validate(entry.state or {})
    orders = store.inbox.orders_of(ticket)
    account = store.customers.contact(ticket.customer_id) if ticket.customer_id else None
    known = account or (orders[0].contact if orders else Contact())
    cart = [(product, state.panier[sku]) for sku, product in store.products.get(state.panier).items()]
    return visit.page(
        "ticket.html",
        status_code=status_code,
        error=error,
        entry=entry,
        ticket=ticket,
        messages=store.conversations.transcript(ticket.conversation_id, after=after),
        contact=known.completed_by(state.coordonnees),
        cart=quote(cart, visit.shop.config.shipping),
        orders=orders,
        draft=draft,
        lapse=desk.LAPSE,
    )
