"""Orders: placing one, and finding those that a customer may see."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from atelier_son.shop import cart
from atelier_son.shop.config import ShopConfig
from atelier_son.shop.consent import Consent
from atelier_son.shop.contact import Contact
from atelier_son.shop.orders import Line, Order, Payment, Quote, Recap, Status, number_after, quote, serial_of
from atelier_son.store import proposals
from atelier_son.store.columns import Moment, Money, metadata, text
from atelier_son.store.database import Database
from atelier_son.store.outbox import Purpose, add_errands
from atelier_son.store.products import move_stock, products, read_products

orders = sa.Table(
    "orders",
    metadata,
    sa.Column("number", sa.Text, primary_key=True),
    sa.Column("serial", sa.BigInteger, index=True),
    sa.Column("customer_id", sa.Text, index=True),
    sa.Column("conversation_id", sa.Text, index=True),
    sa.Column("placed_at", Moment, nullable=False, index=True),
    text("name"),
    text("email"),
    text("address"),
    sa.Column("shipping", Money, nullable=False),
    text("status"),
    text("carrier"),
    text("tracking"),
    text("payment"),
    sa.Column("withdrawn_at", Moment),
    # The proof of consent. Its time is `placed_at`.
    sa.Column("proposal_id", sa.Text, unique=True),
    text("recap"),
    text("consent_words"),
)

order_lines = sa.Table(
    "order_lines",
    metadata,
    sa.Column("order_number", sa.ForeignKey(orders.c.number), primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True),
    text("sku"),
    text("name"),
    sa.Column("quantity", sa.Integer, nullable=False),
    sa.Column("unit_price", Money, nullable=False),
    sa.Column("took_stock", sa.Boolean, nullable=False, default=False),
)

_MOST_LISTED = 5
_BATCH = 2000

_is_exact = orders.c.number.in_([sa.bindparam(spelling) for spelling in ("typed", "upper", "dashed", "marked")])
_MATCHING = (
    sa.select(orders)
    .where(_is_exact | (orders.c.serial == sa.bindparam("serial")))
    .order_by(_is_exact.desc(), orders.c.placed_at.desc())
)
_LINES = (
    sa.select(order_lines)
    .where(order_lines.c.order_number.in_(sa.bindparam("numbers", expanding=True)))
    .order_by(order_lines.c.position)
)


@dataclass(frozen=True)
class Outdated:
    """The recap no longer holds: it was voided, or a price moved, or a product was withdrawn."""


class Orders:
    def __init__(self, database: Database) -> None:
        self._database = database

    def place(
        self,
        recap: Recap,
        consent: Consent,
        customer_id: str | None,
        config: ShopConfig,
        payment: Payment = Payment.ELSEWHERE,
    ) -> Order | Outdated | cart.Refusal:
        """Spends the consent, takes the stock, stores the order and queues its e-mails, all or nothing.

        A repeat gets the same order.
        """
        with self._database.exclusive() as connection:
            if placed := read_orders(connection, sa.select(orders).filter_by(proposal_id=consent.proposal.id)):
                return placed[0]
            if obstacle := _obstacle(connection, recap.quote, config, consent.given_at):
                return obstacle
            if not proposals.spend(connection, consent):
                return Outdated()
            order = Order(
                number_after(connection.scalar(sa.select(sa.func.max(orders.c.serial)))),
                customer_id,
                recap.contact,
                recap.quote,
                consent.given_at,
                conversation_id=consent.proposal.conversation_id,
                payment=payment,
            )
            proof = {"proposal_id": consent.proposal.id, "recap": consent.proposal.summary}
            insert_orders(connection, [order], **proof, consent_words=consent.words)
            _take_stock(connection, order)
            errands = [Purpose.ORDER_RECEIPT, Purpose.ORDER_ALERT]
            if order.awaits_payment:
                errands.append(Purpose.OPEN_CHECKOUT)
            add_errands(connection, *errands, order_number=order.number, now=order.placed_at)
            return order

    def get(self, number: str) -> Order | None:
        with self._database.engine.connect() as connection:
            return read_order(connection, number)

    def all(self) -> Iterator[Order]:
        """Oldest first, a batch at a time."""
        by_age = sa.select(orders).order_by(orders.c.placed_at, orders.c.serial, orders.c.number)
        numbers = [row.number for row in self._database.rows(by_age.with_only_columns(orders.c.number))]
        for start in range(0, len(numbers), _BATCH):
            yield from self.select(by_age.where(orders.c.number.in_(numbers[start : start + _BATCH])))

    def of_conversation(self, conversation_id: str) -> list[Order]:
        return self.select(sa.select(orders).filter_by(conversation_id=conversation_id))

    def placed_on(self, proposal_id: str) -> Order | None:
        return next(iter(self.select(sa.select(orders).filter_by(proposal_id=proposal_id))), None)

    def matching(self, typed_number: str) -> list[Order]:
        """The orders, whoever placed them, that a number as typed may mean. An exact match comes first."""
        upper = typed_number.upper()
        others = {"dashed": re.sub(r"^([A-Z]+) ?(?=\d)", r"\1-", upper), "marked": f"#{upper}"}
        return self.select(_MATCHING, typed=typed_number, upper=upper, **others, serial=serial_of(typed_number))

    def under_way(self, customer_id: str | None, conversation_id: str) -> list[Order]:
        """The latest orders of a customer, or of a guest's conversation, that are still to be delivered."""
        theirs = orders.c.customer_id == customer_id if customer_id else orders.c.conversation_id == conversation_id
        query = sa.select(orders).where(theirs, orders.c.status.not_in([Status.DELIVERED, Status.CANCELLED]))
        return self.select(query.order_by(orders.c.placed_at.desc(), orders.c.serial.desc()).limit(_MOST_LISTED))[::-1]

    def emails_before(self, order: Order, period: timedelta) -> list[str]:
        """The e-mail of each order that the assistant took in the period before this one."""
        recent = orders.c.placed_at.between(order.placed_at - period, order.placed_at)
        earlier = recent & orders.c.conversation_id.is_not(None) & (orders.c.serial < serial_of(order.number))
        return [row.email for row in self._database.rows(sa.select(orders.c.email).where(earlier))]

    def select(self, query: sa.Select[Any], **parameters: Any) -> list[Order]:
        with self._database.engine.connect() as connection:
            return read_orders(connection, query, **parameters)


def read_order(connection: sa.Connection, number: str) -> Order | None:
    return next(iter(read_orders(connection, sa.select(orders).filter_by(number=number))), None)


def read_orders(connection: sa.Connection, query: sa.Select[Any], **parameters: Any) -> list[Order]:
    """The orders that a query on the `orders` table selects, with their lines."""
    rows = connection.execute(query, parameters).all()
    lines = defaultdict(list)
    for start in range(0, len(rows), _BATCH):
        for line in connection.execute(_LINES, {"numbers": [row.number for row in rows[start : start + _BATCH]]}):
            lines[line.order_number].append(Line(line.sku, line.name, line.quantity, line.unit_price))
    return [
        Order(
            row.number,
            row.customer_id,
            Contact(row.name, row.email, row.address),
            Quote(tuple(lines[row.number]), row.shipping),
            row.placed_at,
            Status(row.status),
            row.carrier,
            row.tracking,
            row.conversation_id,
            Payment(row.payment),
            row.withdrawn_at,
        )
        for row in rows
    ]


def insert_orders(connection: sa.Connection, new: Sequence[Order], **proof: str) -> None:
    rows = [
        {
            "number": order.number,
            "serial": serial_of(order.number),
            "customer_id": order.customer_id,
            "conversation_id": order.conversation_id,
            "placed_at": order.placed_at,
            "shipping": order.quote.shipping,
            "status": order.status.value,
            "carrier": order.carrier,
            "tracking": order.tracking,
            "payment": order.payment.value,
            **vars(order.contact),
            **proof,
        }
        for order in new
    ]
    if rows:
        connection.execute(orders.insert(), rows)
    insert_lines(connection, new)


def insert_lines(connection: sa.Connection, of_orders: Sequence[Order]) -> None:
    rows = [
        {"order_number": order.number, "position": position, **vars(line)}
        for order in of_orders
        for position, line in enumerate(order.quote.lines)
    ]
    if rows:
        connection.execute(order_lines.insert(), rows)


def _take_stock(connection: sa.Connection, order: Order) -> None:
    """An untracked product gives no stock, and must get none back even if it is tracked by then."""
    for line in order.quote.lines:
        move_stock(connection, line.sku, -line.quantity)
    tracked = sa.exists().where(products.c.sku == order_lines.c.sku, products.c.stock.is_not(None))
    connection.execute(order_lines.update().filter_by(order_number=order.number).values(took_stock=tracked))


def _obstacle(
    connection: sa.Connection, agreed: Quote, config: ShopConfig, now: datetime
) -> Outdated | cart.Refusal | None:
    on_sale = read_products(connection, [line.sku for line in agreed.lines], now)
    items = [(on_sale[line.sku], line.quantity) for line in agreed.lines if line.sku in on_sale]
    if quote(items, config.shipping) != agreed:
        return Outdated()
    return cart.first_refusal(items, limit=config.max_quantity)
