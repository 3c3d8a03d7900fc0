"""Which letter an errand stands for, and who may be written to.

Anyone can type a stranger's e-mail into the chat. So an address that the shop does not have on file gets none of the
words that were typed with it, and letters about only a few orders a day.
"""

from datetime import timedelta

from atelier_son.aftersale.links import Page, back_office_link, link, payment_link
from atelier_son.folder import Shop
from atelier_son.replies import mail as letters
from atelier_son.replies.mail import Letter
from atelier_son.services import is_mailbox
from atelier_son.shop.orders import Order
from atelier_son.store.outbox import Errand, Purpose

ORDERS_A_DAY = 5


def write(shop: Shop, errand: Errand) -> Letter | None:
    """`None` if what the errand is about has been erased."""
    config, merchant = shop.config, shop.services.merchant
    if errand.ticket_id:
        ticket = shop.store.tickets.get(errand.ticket_id)
        return letters.ticket_alert(ticket, config, merchant, back_office_link(shop, ticket)) if ticket else None
    order = shop.store.orders.get(errand.order_number or "")
    if order is None:
        return None
    to = letters.Addressee(order, config, _is_on_file(shop, order), link(shop, Page.WITHDRAWAL, order))
    match errand.purpose:
        case Purpose.ORDER_ALERT:
            return letters.order_alert(order, config, merchant, back_office_link(shop, order))
        case Purpose.PAYMENT_ALERT:
            return letters.payment_alert(order, config, merchant, back_office_link(shop, order))
        case Purpose.ORDER_RECEIPT:
            return letters.order_receipt(to, payment_link(shop, order))
        case Purpose.PAYMENT_RECEIPT:
            return letters.payment_receipt(to)
        case Purpose.SHIPPING_NOTICE:
            return letters.shipping_notice(to)
        case Purpose.CANCELLATION_NOTICE:
            return letters.cancellation_notice(to)
        case Purpose.WITHDRAWAL_RECEIPT:
            return letters.withdrawal_receipt(to)
        case _:
            raise ValueError(f"{errand.purpose.name} is not a letter.")


def reaches_customer(shop: Shop, order: Order) -> bool:
    """Whether the letters about an order will be sent to its customer."""
    return shop.services.sends_mail and is_mailbox(order.contact.email) and not is_flood(shop, order)


def is_flood(shop: Shop, order: Order) -> bool:
    if _is_on_file(shop, order):
        return False
    earlier = shop.store.orders.emails_before(order, timedelta(days=1))
    return sum(_inbox(email) == _inbox(order.contact.email) for email in earlier) >= ORDERS_A_DAY


def _is_on_file(shop: Shop, order: Order) -> bool:
    if order.conversation_id is None:  # It comes from the merchant's own files.
        return True
    known = shop.store.customers.contact(order.customer_id) if order.customer_id else None
    return known is not None and known.email.casefold() == order.contact.email.casefold()


def _inbox(email: str) -> str:
    """Many providers deliver "le.a+1@…" to "lea@…"."""
    local, _, domain = email.casefold().rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"
