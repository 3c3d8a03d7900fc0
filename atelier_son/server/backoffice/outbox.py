"""The e-mails that were sent or kept, and the mail and payment calls that keep failing."""

from fastapi import Response

from atelier_son.server.backoffice.pages import PAGE_SIZE, Id, found, page_router, redirect, url
from atelier_son.server.backoffice.sessions import SignedIn, Submitted
from atelier_son.store.outbox import CHECKOUT_CALLS, State

router = page_router()


@router.get("/envois")
def errands(visit: SignedIn, avant: Id | None = None) -> Response:
    outbox = visit.shop.store.outbox
    latest = outbox.latest(limit=PAGE_SIZE + 1, before=avant)
    return visit.page(
        "outbox.html",
        failing=[] if avant else outbox.failing(),
        errands=latest[:PAGE_SIZE],
        has_older=len(latest) > PAGE_SIZE,
        sends_mail=visit.shop.services.sends_mail,
    )


@router.get("/envois/{errand_id}")
def errand(visit: SignedIn, errand_id: Id) -> Response:
    errand = found(visit.request, visit.shop.store.outbox.get(errand_id))
    has_service = errand.purpose in CHECKOUT_CALLS or visit.shop.services.sends_mail
    return visit.page(
        "errand.html", errand=errand, may_retry=has_service and errand.state in (State.KEPT, State.FAILED)
    )


@router.post("/envois/{errand_id}")
def retry(visit: Submitted, errand_id: Id) -> Response:
    visit.shop.store.outbox.retry(errand_id, visit.shop.clock())
    return redirect(url(f"/envois/{errand_id}"))


@router.post("/envois/{errand_id}/classer")
def dismiss(visit: Submitted, errand_id: Id) -> Response:
    """Or one mistyped address would keep the alarm on, and hide the next failure."""
    visit.shop.store.outbox.dismiss(errand_id)
    return redirect(url(f"/envois/{errand_id}"))
