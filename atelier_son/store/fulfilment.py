"""The one place where an order's status changes, with all that follows from it."""

from dataclasses import dataclass, replace
from datetime import datetime

import sqlalchemy as sa

from atelier_son.shop.orders import Order, Payment, Status
from atelier_son.store.database import Database
from atelier_son.store.orders import order_lines, orders, read_order
from atelier_son.store.outbox import Purpose, add_errands
from atelier_son.store.products import move_stock
from atelier_son.store.tickets import open_order_ticket

_NOTICES = {
    Status.PAID: Purpose.PAYMENT_RECEIPT,
    Status.SHIPPED: Purpose.SHIPPING_NOTICE,
    Status.CANCELLED: Purpose.CANCELLATION_NOTICE,
}


@dataclass(frozen=True)
class NotAllowed:
    """The order, as it is now, cannot take the status that was asked for."""

    order: Order


class Fulfilment:
    def __init__(self, database: Database) -> None:
        self._database = database

    def set_status(
        self, number: str, status: Status, now: datetime, *, carrier: str = "", tracking: str = ""
    ) -> Order | NotAllowed | None:
        """Moves an order on, or corrects its parcel. Safe to repeat. `None` if there is no such order."""
        with self._database.exclusive() as connection:
            old = read_order(connection, number)
            if old is None:
                return None
            if status is not old.status and status not in old.next_statuses:
                return NotAllowed(old)
            carrier, tracking = " ".join(carrier.split()) or old.carrier, " ".join(tracking.split()) or old.tracking
            new = replace(old, status=status, carrier=carrier, tracking=tracking)
            save_progress(connection, old, new, now)
            return read_order(connection, number)

    def withdraw(self, number: str, reason: str, now: datetime) -> None:
        """Dates the customer's withdrawal, queues its receipt and opens its ticket, once."""
        with self._database.exclusive() as connection:
            order = read_order(connection, number)
            if order and order.withdrawn_at is None and order.status is not Status.CANCELLED:
                add_errands(connection, Purpose.WITHDRAWAL_RECEIPT, order_number=number, now=now)
                if order.awaits_payment:
                    add_errands(connection, Purpose.CLOSE_CHECKOUT, order_number=number, now=now)
                open_order_ticket(connection, order, reason, now)
                connection.execute(orders.update().filter_by(number=number).values(withdrawn_at=now))


def save_progress(connection: sa.Connection, old: Order, new: Order, now: datetime) -> None:
    """Stores the status, parcel and payment of `new`. Call it in the exclusive transaction that read `old`."""
    if old.awaits_payment and new.payment is Payment.AWAITED and new.status in (Status.PAID, Status.CANCELLED):
        # The merchant has settled it by hand, so the link must stop working.
        add_errands(connection, Purpose.CLOSE_CHECKOUT, order_number=old.number, now=now)
        new = replace(new, payment=Payment.ELSEWHERE)
    progress = {"status": new.status, "carrier": new.carrier, "tracking": new.tracking, "payment": new.payment}
    connection.execute(orders.update().filter_by(number=old.number), progress)
    if old.conversation_id is None:  # The merchant's own system holds this order's stock and writes to its customer.
        return
    # What has left the shop is not back on its shelves.
    if new.status is Status.CANCELLED and old.is_to_ship:
        _return_stock(connection, old.number)
    is_news = new.status is not old.status or (new.status is Status.SHIPPED and new.tracking != old.tracking)
    if is_news and new.status in _NOTICES and new.contact.email:
        add_errands(connection, _NOTICES[new.status], order_number=old.number, now=now)


def _return_stock(connection: sa.Connection, number: str) -> None:
    taken = (order_lines.c.order_number == number) & order_lines.c.took_stock
    for line in connection.execute(sa.select(order_lines).where(taken)).all():
        move_stock(connection, line.sku, line.quantity)
    connection.execute(order_lines.update().where(taken).values(took_stock=False))
