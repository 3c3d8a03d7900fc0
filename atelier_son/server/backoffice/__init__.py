"""The back office, under /admin: tickets, orders, e-mails and figures, behind a login."""

from fastapi import APIRouter

from atelier_son.server.backoffice import orders, outbox, overview, sign_in, tickets
from atelier_son.server.backoffice.sign_in import demo_link

__all__ = ["demo_link", "router"]

router = APIRouter()
for _pages in (sign_in, tickets, orders, outbox, overview):
    router.include_router(_pages.router)
