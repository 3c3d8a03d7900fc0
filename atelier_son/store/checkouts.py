"""The payment service's session for each order, and what its outcome does to the order."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

import sqlalchemy as sa

from atelier_son.shop.orders import Order, Payment, Status
from atelier_son.store.columns import metadata, text
from atelier_son.store.database import Database
from atelier_son.store.fulfilment import save_progress
from atelier_son.store.orders import orders, read_order
from atelier_son.store.outbox import Purpose, add_errands
from atelier_son.store.tickets import open_order_ticket

checkouts = sa.Table(
    "checkouts",
    metadata,
    sa.Column("order_number", sa.ForeignKey(orders.c.number), primary_key=True),
    sa.Column("refusals", sa.Integer, nullable=False, default=0),
    sa.Column("id", sa.Text, unique=True),
    text("url"),
    sa.Column("amount", sa.BigInteger),
    text("currency"),
)


@dataclass(frozen=True)
class Session:
    id: str
    url: str
    amount: int
    """In the payment service's unit for the currency."""
    currency: str


class Checkouts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def session(self, number: str) -> Session | None:
        row = self._database.row(sa.select(checkouts).filter_by(order_number=number))
        return Session(row.id, row.url, row.amount, row.currency) if row and row.id else None

    def order_number(self, session_id: str) -> str | None:
        row = self._database.row(sa.select(checkouts).filter_by(id=session_id))
        return row.order_number if row else None

    def refusals(self, number: str) -> int:
        """How many times the service has answered a request for a session with an error."""
        row = self._database.row(sa.select(checkouts).filter_by(order_number=number))
        return row.refusals if row else 0

    def count_refusal(self, number: str, earlier: int) -> None:
        self._update(number, checkouts.c.refusals == earlier, refusals=earlier + 1)

    def keep(self, number: str, session: Session) -> Session:
        """The first session kept is the only one that a customer is ever sent to."""
        self._update(number, checkouts.c.id.is_(None), **vars(session))
        return self.session(number) or session

    def settle(self, number: str, outcome: Payment, now: datetime, explain: Callable[[Order], str]) -> None:
        """Applies a session's outcome, once. If the order has moved on meanwhile, a person is asked to look."""
        with self._database.exclusive() as connection:
            old = read_order(connection, number)
            if old is None or (new := old.with_payment(outcome)) == old:
                return
            save_progress(connection, old, new, now)
            if outcome is Payment.RECEIVED:
                add_errands(connection, Purpose.PAYMENT_ALERT, order_number=number, now=now)
            if _needs_a_person(old, outcome):
                open_order_ticket(connection, new, explain(new), now)

    def _update(self, number: str, condition: sa.ColumnElement[bool], **values: object) -> None:
        with self._database.exclusive() as connection:
            if not connection.scalar(sa.select(checkouts.c.order_number).filter_by(order_number=number)):
                connection.execute(checkouts.insert().values(order_number=number))
            connection.execute(checkouts.update().filter_by(order_number=number).where(condition).values(values))


def _needs_a_person(order: Order, outcome: Payment) -> bool:
    if outcome is Payment.RECEIVED:
        return order.status is Status.CANCELLED or order.payment is Payment.ELSEWHERE or bool(order.withdrawn_at)
    return outcome is Payment.FAILED and order.status not in (Status.PREPARING, Status.CANCELLED)
