"""The addresses of the shop's payment and withdrawal pages. A signed one opens one page, for one order."""

import hmac
from enum import StrEnum
from urllib.parse import urlencode

from atelier_son.folder import Shop
from atelier_son.shop.orders import Order
from atelier_son.shop.tickets import Ticket


class Page(StrEnum):
    PAYMENT = "/paiement"
    PAYMENT_RETURN = "/paiement/retour"
    WITHDRAWAL = "/retractation"


def link(shop: Shop, page: Page, order: Order | None = None) -> str:
    """Empty when the shop has no public address."""
    if not shop.services.public_url:
        return ""
    return shop.services.public_url + (signed_path(shop, page, order) if order else page)


def back_office_link(shop: Shop, subject: Order | Ticket) -> str:
    if isinstance(subject, Ticket):
        path = f"tickets/{subject.id}"
    else:
        path = f"commande?{urlencode({'numero': subject.number})}"
    return f"{shop.services.public_url}/admin/{path}" if shop.services.public_url else ""


def payment_link(shop: Shop, order: Order) -> str:
    """Empty unless the order is to be paid online. It leads to Stripe, and is known without asking Stripe."""
    is_due = order.awaits_payment and shop.services.stripe_key and not order.withdrawn_at
    return link(shop, Page.PAYMENT, order) if is_due else ""


def signed_path(shop: Shop, page: Page, order: Order) -> str:
    return f"{page}?{urlencode({'commande': order.number, 'cle': signature(shop, page, order)})}"


def order_of(shop: Shop, page: Page, number: str, given: str) -> Order | None:
    """The order that a link was signed for."""
    order = shop.store.orders.get(number) if shop.services.secret and number.isprintable() else None
    return order if order and hmac.compare_digest(signature(shop, page, order).encode(), given.encode()) else None


def signature(shop: Shop, page: Page, order: Order) -> str:
    """It covers the e-mail, so a link dies when its order is erased or given to someone else."""
    assert shop.services.secret, "a shop that has pages has a secret"
    signed = "\n".join(["atelier-son:link", page, order.number, order.contact.email.casefold()])
    return hmac.digest(shop.services.secret.get_secret_value().encode(), signed.encode(), "sha256").hex()[:32]
