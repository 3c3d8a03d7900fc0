"""Orders from the merchant's own system, joined to those that the shop has."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from decimal import Decimal

import sqlalchemy as sa

from atelier_son.shop.contact import Contact
from atelier_son.shop.orders import Order, Quote, Status
from atelier_son.shop.text import words
from atelier_son.store.customers import customers
from atelier_son.store.fulfilment import save_progress
from atelier_son.store.listed_orders import ListedOrder
from atelier_son.store.orders import insert_lines, insert_orders, order_lines, orders, read_orders

_BATCH = 5000
_UPDATE = orders.update().where(orders.c.number == sa.bindparam("order"))


@dataclass
class OrderChanges:
    added: list[Order] = field(default_factory=list)
    changed: list[Order] = field(default_factory=list)
    refused: list[tuple[int, str]] = field(default_factory=list)
    """Lines of the file, each with its reason."""
    notes: list[tuple[int, str]] = field(default_factory=list)


def customer_ids(connection: sa.Connection) -> set[str]:
    return set(connection.scalars(sa.select(customers.c.id)))


def merge_orders(connection: sa.Connection, listed: Sequence[ListedOrder], now: datetime) -> OrderChanges:
    """Creates or updates each order. Call it inside an exclusive transaction."""
    changes = OrderChanges()
    owners = _Owners(connection, changes)
    numbers = {number.upper(): number for number in connection.scalars(sa.select(orders.c.number))}
    for start in range(0, len(listed), _BATCH):
        batch = listed[start : start + _BATCH]
        known = [numbers[key] for entry in batch if (key := entry.number.upper()) in numbers]
        query = sa.select(orders).where(orders.c.number.in_(known))
        stored = {order.number.upper(): order for order in read_orders(connection, query)}
        for entry in batch:
            old = stored.get(entry.number.upper())
            if reason := _refusal(entry, old, now):
                changes.refused.append((entry.line, reason))
                continue
            blank = Order(entry.number, None, Contact(), Quote((), Decimal(0)), entry.placed_at or now)
            new = _merged(old or blank, entry, owners, now)
            changes.notes += [(entry.line, doubt) for doubt in _doubts(entry, new)]
            if old is None:
                changes.added.append(new)
            elif new != old:
                _update(connection, old, new, now)
                changes.changed.append(new)
    for start in range(0, len(changes.added), _BATCH):
        insert_orders(connection, changes.added[start : start + _BATCH])
    if owners.newcomers:
        connection.execute(customers.insert(), owners.newcomers)
    return changes


class _Owners:
    """Finds whose order it is. A wrong link would show it to a stranger, so a doubtful one is not made."""

    def __init__(self, connection: sa.Connection, changes: OrderChanges) -> None:
        rows = connection.execute(sa.select(customers)).all()
        self._contacts = {row.id: Contact(row.name, row.email, row.address) for row in rows}
        uses = Counter(row.email.casefold() for row in rows)
        self._by_email: dict[str, str] = {
            row.email.casefold(): row.id for row in rows if row.email and uses[row.email.casefold()] == 1
        }
        self._changes = changes
        self.newcomers: list[dict[str, str]] = []

    def find(self, entry: ListedOrder) -> str | None:
        known = self._contacts.get(entry.customer_id)
        if known and not _differ(known.email, entry.contact.email):
            return entry.customer_id
        if owner := self._by_email.get(entry.contact.email.casefold()):
            return owner
        if known:
            self._changes.notes.append((entry.line, "its e-mail is not its customer's, so it is linked to no one"))
        elif entry.customer_id:  # Known from now on, so that they find their orders once signed in on the site.
            self._contacts[entry.customer_id] = entry.contact
            self.newcomers.append({"id": entry.customer_id, **vars(entry.contact)})
            return entry.customer_id
        return None

    def contact(self, customer_id: str | None) -> Contact:
        return self._contacts.get(customer_id or "", Contact())


def _refusal(entry: ListedOrder, old: Order | None, now: datetime) -> str | None:
    if old is None:
        has_content = entry.customer_id or entry.contact != Contact() or entry.bill.lines or entry.bill.total
        return None if has_content else f"the shop has no order {entry.number}: give its customer or its lines"
    if old.conversation_id and not _is_same_order(entry, old):
        return f"{old.number} is the number of another order, placed through the assistant: give this one its own"
    if old.conversation_id and entry.progress.after(old.status, now) not in (old.status, *old.next_statuses):
        return f"{old.number} is already {old.status.value}, and an order placed through the assistant does not go back"
    return None


def _is_same_order(entry: ListedOrder, old: Order) -> bool:
    """Both systems number their orders, so a number alone proves nothing once the file says more."""
    is_older = entry.placed_at is not None and old.placed_at - entry.placed_at > timedelta(days=1)
    has_other_lines = entry.bill.is_itemised and not any(line.sku in old.quote.quantities for line in entry.bill.lines)
    if entry.contact.email and old.contact.email:
        is_theirs = not _differ(entry.contact.email, old.contact.email)
    elif entry.customer_id:
        is_theirs = entry.customer_id == old.customer_id
    elif entry.contact.name:
        is_theirs = sorted(words(entry.contact.name)) == sorted(words(old.contact.name))
    else:
        return not is_older and not has_other_lines
    return is_theirs and not (is_older and has_other_lines)


def _doubts(entry: ListedOrder, new: Order) -> Iterator[str]:
    if not new.conversation_id and (doubt := entry.bill.doubt(new.quote)):
        yield doubt
    says_cancelled = entry.progress.payment_failed or Status.CANCELLED in entry.progress.reached
    if new.status is Status.CANCELLED and entry.progress and not says_cancelled:
        yield "the order stays cancelled: only a column of statuses can say that it is not"


def _merged(old: Order, entry: ListedOrder, owners: _Owners, now: datetime) -> Order:
    """A file may move an order of the assistant's on, but not change what the customer agreed to."""
    return _with_progress(old if old.conversation_id else _with_content(old, entry, owners), entry, now)


def _with_content(old: Order, entry: ListedOrder, owners: _Owners) -> Order:
    is_reassigned = _differ(entry.contact.email, old.contact.email) or _differ(entry.customer_id, old.customer_id or "")
    owner = owners.find(entry) or (None if is_reassigned else old.customer_id)
    former = Contact() if is_reassigned else old.contact
    is_redated = entry.placed_at and abs(entry.placed_at - old.placed_at) >= timedelta(minutes=1)
    return replace(
        old,
        customer_id=owner,
        contact=owners.contact(owner).completed_by(former).completed_by(entry.contact),
        quote=entry.bill.after(old.quote),
        placed_at=entry.placed_at if entry.placed_at and is_redated else old.placed_at,
    )


def _with_progress(old: Order, entry: ListedOrder, now: datetime) -> Order:
    has_just_left = entry.tracking and not old.tracking and old.is_to_ship
    status = Status.SHIPPED if has_just_left and not entry.progress else entry.progress.after(old.status, now)
    return replace(old, status=status, carrier=entry.carrier or old.carrier, tracking=entry.tracking or old.tracking)


def _update(connection: sa.Connection, old: Order, new: Order, now: datetime) -> None:
    save_progress(connection, old, new, now)
    values = {"customer_id": new.customer_id, "placed_at": new.placed_at, "shipping": new.quote.shipping}
    connection.execute(_UPDATE, {"order": old.number, **values, **vars(new.contact)})
    if new.quote.lines != old.quote.lines:
        connection.execute(order_lines.delete().filter_by(order_number=old.number))
        insert_lines(connection, [new])


def _differ(one: str, other: str) -> bool:
    return bool(one and other) and one.casefold() != other.casefold()
