"""Quotes, and the orders that they become."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import ROUND_HALF_UP, Decimal
from enum import StrEnum

from atelier_son.shop.catalogue import Product
from atelier_son.shop.config import Shipping
from atelier_son.shop.contact import Contact

FIRST_SERIAL = 1001


class Status(StrEnum):
    PREPARING = "en préparation"
    PAID = "payée"
    SHIPPED = "expédiée"
    DELIVERED = "livrée"
    CANCELLED = "annulée"


class Payment(StrEnum):
    """How far the payment service has got with an order."""

    ELSEWHERE = ""
    """The order is paid by the shop's own means."""
    AWAITED = "attendu"
    PROCESSING = "en cours"
    """The customer chose a slow method, such as a direct debit."""
    RECEIVED = "reçu"
    FAILED = "non reçu"


_UNSETTLED = (Payment.AWAITED, Payment.PROCESSING)


@dataclass(frozen=True)
class Line:
    sku: str
    name: str
    quantity: int
    unit_price: Decimal

    @property
    def total(self) -> Decimal:
        return self.unit_price * self.quantity


@dataclass(frozen=True)
class Quote:
    """What a cart costs."""

    lines: tuple[Line, ...]
    shipping: Decimal

    @property
    def quantities(self) -> dict[str, int]:
        return {line.sku: line.quantity for line in self.lines}

    @property
    def subtotal(self) -> Decimal:
        return sum((line.total for line in self.lines), Decimal(0))

    @property
    def total(self) -> Decimal:
        return self.subtotal + self.shipping


@dataclass(frozen=True)
class Recap:
    """All that a customer agrees to when they confirm an order."""

    quote: Quote
    contact: Contact


@dataclass(frozen=True)
class Order:
    number: str
    customer_id: str | None
    """`None` for a guest."""
    contact: Contact
    quote: Quote
    placed_at: datetime
    status: Status = Status.PREPARING
    carrier: str = ""
    tracking: str = ""
    conversation_id: str | None = None
    """`None` for an order that was not placed through the assistant."""
    payment: Payment = Payment.ELSEWHERE
    withdrawn_at: datetime | None = None

    @property
    def next_statuses(self) -> tuple[Status, ...]:
        """An order may skip a step, and never goes back."""
        statuses = tuple(Status)
        return statuses[statuses.index(self.status) + 1 :]

    @property
    def parcel(self) -> str:
        return f"{self.carrier} {self.tracking}".strip()

    @property
    def is_to_ship(self) -> bool:
        return self.status in (Status.PREPARING, Status.PAID)

    @property
    def awaits_payment(self) -> bool:
        return self.payment is Payment.AWAITED and self.status is not Status.CANCELLED

    @property
    def standing(self) -> str:
        """The status to show: nobody should take an order that is still to be paid online for one to prepare."""
        unpaid = self.status is Status.PREPARING and self.payment in _UNSETTLED
        return "en attente de paiement" if unpaid else self.status.value

    def with_payment(self, outcome: Payment) -> "Order":
        """The order once the payment service has spoken. Its news comes in any order, and old news changes nothing."""
        if self.payment not in _UNSETTLED and outcome is not Payment.RECEIVED:
            return self
        follows = {Payment.RECEIVED: Status.PAID, Payment.FAILED: Status.CANCELLED}
        status = follows.get(outcome, self.status) if self.status is Status.PREPARING else self.status
        return replace(self, status=status, payment=outcome)

    def visible_to(self, customer_id: str | None, conversation_id: str) -> bool:
        """It is theirs, or it was placed in this conversation."""
        return (customer_id is not None and customer_id == self.customer_id) or conversation_id == self.conversation_id


def quote(items: Iterable[tuple[Product, int]], shipping: Shipping) -> Quote:
    lines = tuple(Line(product.sku, product.label, quantity, product.price) for product, quantity in items)
    return Quote(lines, shipping.cost(Quote(lines, Decimal(0)).subtotal) if lines else Decimal(0))


def number_after(highest_serial: int | None) -> str:
    return f"CMD-{FIRST_SERIAL if highest_serial is None else highest_serial + 1}"


def to_cents(amount: Decimal) -> Decimal:
    return amount.quantize(Decimal("0.01"), ROUND_HALF_UP)


def serial_of(number: str) -> int | None:
    """The figure that ends an order's number, however it is typed: "cmd1001", "#1001" and "1001" give 1001."""
    figure = re.search(r"(?<![0-9])([0-9]{1,18})\W*$", number)
    return int(figure[1]) if figure else None
